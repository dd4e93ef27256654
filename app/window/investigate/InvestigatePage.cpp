#include "app/window/investigate/InvestigatePage.h"

#include "app/QtText.h"
#include "app/Wording.h"
#include "app/window/MapPane.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CasePane.h"
#include "app/window/investigate/QueuePane.h"
#include "app/window/state/Document.h"
#include "core/base/Text.h"

#include <QAction>
#include <QPushButton>

namespace lockstep {
namespace {

constexpr int narrowestWithMap = 1100;

std::string overviewOf(const Casebook& casebook)
{
    const ReviewLog& log = casebook.log();
    std::string text = describeLog(log);
    if (log.hasDates())
        text += ", " + periodInWords(log.day(0), log.day(log.size() - 1));
    return text + ".\n" + describeFindings(casebook) + ".";
}

} // namespace

InvestigatePage::InvestigatePage(Document& document, QAction& analyse)
    : m_document(document),
      m_waitingTitle(makeLabel({}, "title")),
      m_waitingText(makeParagraph({}, "faint")),
      m_overview(makeParagraph())
{
    addWidget(makeWaitingPage(analyse));
    auto* queue = new QueuePane(document);
    auto* evidence = new CasePane(document);
    m_side = makeSide();
    addWidget(
        makeSplitter(Qt::Horizontal, "investigate", {{queue, 270, 0}, {evidence, 715, 3}, {m_side, 380, 2}}));

    connect(&document, &Document::findingsChanged, this, &InvestigatePage::refresh);
    connect(&document.work(), &Lane::busyChanged, this, &InvestigatePage::refresh);
}

QWidget* InvestigatePage::makeWaitingPage(QAction& analyse)
{
    auto* button = new QPushButton(tr("Analyse"));
    button->setProperty("look", "primary");
    connect(button, &QPushButton::clicked, &analyse, &QAction::trigger);
    connect(&m_document.work(), &Lane::busyChanged, button, &QWidget::setHidden);
    m_waitingText->setAlignment(Qt::AlignCenter);

    QWidget* page = makePanel();
    QVBoxLayout* column = makeColumn(page, 40, 12);
    column->addStretch(2);
    column->addWidget(m_waitingTitle, 0, Qt::AlignHCenter);
    column->addWidget(m_waitingText);
    column->addWidget(button, 0, Qt::AlignHCenter);
    column->addStretch(3);
    return page;
}

QWidget* InvestigatePage::makeSide()
{
    QWidget* overview = makePanel();
    QVBoxLayout* column = makeColumn(overview, 12, 6);
    column->addWidget(makeLabel(tr("This log"), "heading"));
    column->addWidget(m_overview);
    column->addWidget(makeParagraph(tr("A flag is evidence, not proof."), "faint"));
    column->addStretch();
    return makeSplitter(Qt::Vertical, "side",
                        {{new MapPane(m_document, "map", true), 500, 1}, {overview, 135, 0}});
}

void InvestigatePage::refresh()
{
    if (!m_document.isOpen())
        return;
    const auto& casebook = m_document.casebook();
    if (casebook)
        m_overview->setText(qt(overviewOf(*casebook)));
    m_waitingTitle->setText(m_document.work().isBusy() ? tr("Looking for rings…") : tr("Not analysed yet"));
    m_waitingText->setText(qt(describeLog(m_document.project().log()) + "."));
    if (const int page = casebook ? 1 : 0; page != currentIndex()) {
        setCurrentIndex(page);
        focusFirstList(*this);
    }
}

void InvestigatePage::resizeEvent(QResizeEvent* event)
{
    m_side->setVisible(width() >= narrowestWithMap);
    QStackedWidget::resizeEvent(event);
}

} // namespace lockstep
