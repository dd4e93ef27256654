#include "app/window/investigate/FactsPane.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseFeed.h"
#include "app/window/state/Document.h"
#include "views/FigureView.h"
#include <QEvent>

namespace lockstep {

FactsPane::FactsPane(Document& document, const CaseFeed& feed)
    : m_feed(feed), m_text(makeParagraph()), m_peers(new FigureView), m_neighbours(new FigureView)
{
    m_text->setTextFormat(Qt::RichText);
    m_text->setObjectName("facts");
    m_text->setAccessibleName(tr("Facts, with links to all who share a value"));
    m_text->setMinimumWidth(1);
    m_text->setTextInteractionFlags(Qt::TextBrowserInteraction);
    connect(m_text, &QLabel::linkActivated, this,
            [this, &document](const QString& address) { m_sections.follow(address, document); });
    m_text->setContentsMargins(10, 10, 8, 0);
    m_peers->setObjectName("peers");
    m_peers->setFixedHeight(CaseFigures::peersHeight);
    m_neighbours->setObjectName("neighbours");
    connect(m_neighbours, &FigureView::picked, this, [this, &document](int place) {
        document.selection().select(
            Entity{Kind::Seller, m_feed.shown()->evidence.neighbours.at(place).seller});
    });
    QWidget* contents = makePanel({m_text, m_neighbours, m_peers});
    static_cast<QVBoxLayout*>(contents->layout())->addStretch();
    makeColumn(this)->addWidget(makeScroller(contents, tr("More evidence")));
    setAccessibleName(tr("More evidence"));
    connect(&feed, &CaseFeed::changed, this, &FactsPane::refresh);
}

void FactsPane::refresh()
{
    const Case none;
    const Case& shown = m_feed.shown() ? *m_feed.shown() : none;
    m_sections = {};
    QString html;
    if (m_feed.shown())
        html = m_sections.htmlOf(detailsOf(*shown.bench.findingsIndex(), shown.subject));
    for (const Section& section : shown.evidence.sections)
        html += m_sections.htmlOf(section);
    m_text->setText(html.isEmpty() && m_feed.shown() ? tr("There is nothing more to say of these reviews.")
                                                     : html);
    m_peers->setFigure(shown.figures.peers ? shown.figures.peers : std::make_shared<EmptyFigure>("", ""));
    m_peers->setVisible(shown.figures.peers != nullptr);
    m_neighbours->setFigure(shown.figures.neighbours ? shown.figures.neighbours
                                                     : std::make_shared<EmptyFigure>("", ""));
    m_neighbours->setFixedHeight(shown.figures.neighboursHeight);
    m_neighbours->setVisible(shown.figures.neighbours != nullptr);
}

void FactsPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        refresh();
}

} // namespace lockstep
