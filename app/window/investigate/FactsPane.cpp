#include "app/window/investigate/FactsPane.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseFeed.h"
#include "views/FigureView.h"

namespace lockstep {

FactsPane::FactsPane(const CaseFeed& feed)
    : m_feed(feed), m_text(makeParagraph()), m_peers(new FigureView), m_neighbours(new FigureView)
{
    m_text->setTextFormat(Qt::RichText);
    m_text->setContentsMargins(10, 10, 8, 0);
    m_peers->setObjectName("peers");
    m_peers->setFixedHeight(CaseFigures::peersHeight);
    m_neighbours->setObjectName("neighbours");
    connect(m_neighbours, &FigureView::picked, this, [this](int place) {
        emit sellerChosen({Kind::Seller, m_feed.shown()->evidence.neighbours.at(place).seller});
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
    QString html;
    for (const Section& section : shown.evidence.sections)
        html += QString("<p style='margin:0 0 7px 0'><span style='font-weight:500'>%1.</span> %2</p>")
                    .arg(qt(section.title).toHtmlEscaped(),
                         usersText(join(section.sentences, " ")).toHtmlEscaped());
    m_text->setText(html.isEmpty() && m_feed.shown() ? tr("There is nothing more to say of these reviews.")
                                                     : html);
    m_peers->setFigure(shown.figures.peers ? shown.figures.peers : std::make_shared<EmptyFigure>("", ""));
    m_peers->setVisible(shown.figures.peers != nullptr);
    m_neighbours->setFigure(shown.figures.neighbours ? shown.figures.neighbours
                                                     : std::make_shared<EmptyFigure>("", ""));
    m_neighbours->setFixedHeight(shown.figures.neighboursHeight);
    m_neighbours->setVisible(shown.figures.neighbours != nullptr);
}

} // namespace lockstep
