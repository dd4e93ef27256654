#include "app/window/investigate/InvestigatePage.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Actions.h"
#include "app/window/MapPane.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseActions.h"
#include "app/window/investigate/CaseFeed.h"
#include "app/window/investigate/CasePane.h"
#include "app/window/investigate/FactsPane.h"
#include "app/window/investigate/OwnCaseActions.h"
#include "app/window/investigate/QueuePane.h"
#include "app/window/investigate/ReviewPane.h"
#include "app/window/investigate/ReviewsTable.h"
#include "app/window/investigate/TeamActions.h"
#include "app/window/investigate/VerdictPane.h"
#include "app/window/state/Document.h"
#include "core/wording/Summaries.h"

#include <QMainWindow>
#include <QMenu>
#include <QPushButton>

namespace lockstep {
namespace {

constexpr QSize leastWithMap(1180, 560);

} // namespace

InvestigatePage::InvestigatePage(Document& document, Actions& actions, QMainWindow& window)
    : m_document(document),
      m_feed(new CaseFeed(document, this)),
      m_decisions(new CaseActions(document, *m_feed, window)),
      m_team(new TeamActions(document, *m_decisions, actions, window)),
      m_ownCases(new OwnCaseActions(document, *m_decisions, window)),
      m_queue(new QueuePane(document, m_decisions->learn())),
      m_map(new MapPane(document)),
      m_review(new ReviewPane(document, *m_team)),
      m_corner(new QStackedWidget),
      m_verdict(new VerdictPane(document, *m_decisions, *m_team, m_ownCases->menu())),
      m_waitingTitle(makeLabel({}, "title")),
      m_waitingText(makeParagraph({}, "faint"))
{
    addWidget(makeWaitingPage(actions.analyse()));
    auto* evidence = new CasePane(document, *m_feed, *m_decisions);
    evidence->setAccessibleName(tr("Case"));
    auto* facts = new FactsPane(document, *m_feed);
    m_corner->addWidget(m_map);
    m_corner->addWidget(m_review);
    for (QWidget* pane : std::initializer_list<QWidget*>{m_queue, evidence, facts})
        pane->setProperty("isPictured", true);
    QWidget* side = makePanel();
    QVBoxLayout* column = makeColumn(side);
    column->addWidget(makeSplitter(Qt::Vertical, "side", {{m_corner, 275, 1}, {facts, 235, 1}}), 1);
    column->addWidget(m_verdict);
    addWidget(
        makeSplitter(Qt::Horizontal, "investigate", {{m_queue, 300, 0}, {evidence, 695, 3}, {side, 370, 1}}));
    addToMenus(actions);

    connect(m_feed, &CaseFeed::changed, this, [this] {
        if (const Case* shown = m_feed->shown().get(); shown != nullptr && shown->options.period)
            m_map->highlight(nodesIn(shown->evidence.core, shown->bench.log()));
    });
    for (const auto signal : {&Selection::changed, &Selection::reviewChanged})
        connect(&document.selection(), signal, this, &InvestigatePage::fitMap);
    connect(m_verdict, &VerdictPane::noteFinished, this, [this] { focusFirstList(*this); });
    connect(&document, &Document::findingsChanged, this, &InvestigatePage::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &InvestigatePage::refresh);
    refresh();
}

void InvestigatePage::addToMenus(Actions& actions)
{
    QMenu& edit = actions.editMenu();
    edit.insertActions(edit.actions().front(), {&m_decisions->undo(), &m_decisions->redo()});
    actions.analysisMenu().insertAction(&actions.stop(), &m_decisions->learn());
    m_showMap = actions.viewMenu().addAction(tr("Show the Ma&p"), QKeySequence("Ctrl+M"), this,
                                             &InvestigatePage::fitMap);
    m_showMap->setCheckable(true);
    m_showMap->setChecked(true);

    QMenu& menu = actions.caseMenu();
    m_singleKeys = {menu.addAction(tr("&Next"), Qt::Key_J, this, [this] { m_queue->step(1); }),
                    menu.addAction(tr("&Previous"), Qt::Key_K, this, [this] { m_queue->step(-1); }),
                    menu.addAction(tr("Read the Re&views"), Qt::Key_V, this,
                                   [this] { findChild<ReviewsTable*>()->startReading(); }),
                    menu.addAction(tr("&Find Similar"), Qt::Key_F, m_map, &MapPane::findSimilar),
                    menu.addAction(tr("Clear the Marks or the &Dates"), Qt::Key_Escape, this, [this] {
                        if (Selection& selection = m_document.selection(); selection.marked().empty())
                            selection.brush({});
                        else
                            selection.mark({});
                        focusFirstList(*this);
                    })};
    menu.addSeparator();
    for (const Status status : {Status::Abusive, Status::Cleared, Status::NeedsMore, Status::Open})
        menu.addAction(&m_decisions->verdict(status));
    m_singleKeys.append(menu.addAction(tr("&Write a Note"), Qt::Key_N, m_verdict, &VerdictPane::writeNote));
    menu.addAction(&m_decisions->history());
    menu.addSeparator();
    menu.addActions({&m_team->assign(), &m_team->confirm(), &m_team->giveBack()});
    menu.addSeparator();
    for (QMenu* part : {&m_decisions->corrections(), &m_ownCases->menu(), &m_team->reviewMenu(),
                        &m_team->filesMenu(), &m_team->appealMenu()})
        menu.addMenu(part);
}

QWidget* InvestigatePage::makeWaitingPage(QAction& analyse)
{
    QPushButton* button = makeButton(analyse, "primary");
    connect(&m_document.work(), &WorkerQueue::busyChanged, button, &QWidget::setHidden);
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

void InvestigatePage::refresh()
{
    const bool hasCase = m_document.findingsIndex() != nullptr;
    for (QAction* action : m_singleKeys)
        action->setEnabled(hasCase && isVisible());
    m_decisions->setCaseVisible(isVisible());
    if (!m_document.hasLog())
        return;
    m_waitingTitle->setText(m_document.work().isBusy() ? tr("Looking for rings…") : tr("Not analysed yet"));
    m_waitingText->setText(qt(describeLog(m_document.project().log()) + "."));
    if (const int page = hasCase ? 1 : 0; page != currentIndex()) {
        setCurrentIndex(page);
        focusFirstList(*this);
    }
}

void InvestigatePage::fitMap()
{
    m_showMap->setEnabled(size().expandedTo(leastWithMap) == size());
    const bool isReading = m_document.selection().review().has_value();
    m_corner->setCurrentIndex(isReading ? 1 : 0);
    m_corner->setVisible(isReading || (m_showMap->isEnabled() && m_showMap->isChecked()));
}

void InvestigatePage::resizeEvent(QResizeEvent* event)
{
    fitMap();
    QStackedWidget::resizeEvent(event);
}

void InvestigatePage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void InvestigatePage::hideEvent(QHideEvent* /*event*/)
{
    refresh();
}

} // namespace lockstep
