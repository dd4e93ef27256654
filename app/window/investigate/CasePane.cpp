#include "app/window/investigate/CasePane.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseActions.h"
#include "app/window/investigate/CaseFeed.h"
#include "app/window/investigate/CaseHeader.h"
#include "app/window/investigate/ReviewsTable.h"
#include "app/window/state/Document.h"
#include "core/wording/Phrases.h"
#include "views/FigureView.h"
#include "views/figures/BipartiteFigure.h"

#include <QButtonGroup>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace lockstep {
namespace {

std::optional<int> accountOfKey(const ReviewLog& log, int key)
{
    const Subject subject = subjectOfKey(log, key);
    const auto* entity = std::get_if<Entity>(&subject);
    return entity != nullptr && entity->kind == Kind::Reviewer ? std::optional(entity->index) : std::nullopt;
}

} // namespace

CasePane::CasePane(Document& document, CaseFeed& feed, CaseActions& actions)
    : m_document(document),
      m_feed(feed),
      m_core(new FigureView),
      m_matrix(new FigureView),
      m_timeline(new FigureView),
      m_graphs(new QStackedWidget),
      m_coreButton(makeChoice(tr("Core"), tr("Sellers and accounts, with a line for each review"))),
      m_matrixButton(makeChoice(tr("Matrix"), tr("Products and accounts, with a cell for each review"))),
      m_historyButton(
          makeChoice(tr("Whole history"), tr("Widen the timeline from the first review to the last"))),
      m_brushButton(makeChoice({}, tr("Show all dates again (Esc)"))),
      m_correctButton(
          makeChoice({}, tr("Drag over accounts, Ctrl+click them or select their reviews to mark them")))
{
    m_core->setObjectName("core");
    m_matrix->setObjectName("matrix");
    m_timeline->setObjectName("timeline");
    for (FigureView* view : {m_core, m_matrix}) {
        m_graphs->addWidget(view);
        connectGraph(*view);
    }
    connectTimeline();
    makeColumn(this)->addWidget(makeSplitter(Qt::Vertical, "case",
                                             {{new CaseHeader(feed), 102, 0},
                                              {makePanel({makeToolbar(actions), m_graphs}), 262, 4},
                                              {m_timeline, 122, 2},
                                              {new ReviewsTable(document, feed), 150, 3}}));
    connect(&feed, &CaseFeed::changed, this, &CasePane::showCase);
    connect(&document.selection(), &Selection::marksChanged, this, &CasePane::showMarks);
    connect(&document, &Document::collectingViewState, this,
            [this](ViewState& state) { state["graph"] = m_wantsMatrix ? "matrix" : "core"; });
    connect(&document, &Document::restoringViewState, this,
            [this](const ViewState& state) { m_wantsMatrix = valueOf(state, "graph") == "matrix"; });
}

QWidget* CasePane::makeToolbar(CaseActions& actions)
{
    auto* graphs = new QButtonGroup(this);
    graphs->addButton(m_coreButton, 0);
    graphs->addButton(m_matrixButton, 1);
    connect(graphs, &QButtonGroup::idToggled, m_graphs,
            [this, graphs] { m_graphs->setCurrentIndex(graphs->checkedId()); });
    connect(graphs, &QButtonGroup::idClicked, this, [this](int id) { m_wantsMatrix = id == 1; });
    QPushButton* outward = makeChoice(tr("Step outward"), tr("Add what else these accounts reviewed"));
    connect(outward, &QPushButton::toggled, &m_feed, &CaseFeed::setStepsOutward);
    connect(m_historyButton, &QPushButton::toggled, &m_feed, &CaseFeed::setWholeHistory);
    m_brushButton->setAccessibleName(tr("Show all dates"));
    connect(m_brushButton, &QPushButton::clicked, this, [this] { m_document.selection().brush({}); });
    m_correctButton->setCheckable(false);
    m_correctButton->setAccessibleName(tr("Correct the ring"));
    m_correctButton->setMenu(&actions.corrections());
    QPushButton* keep = makeButton(actions.keep(), "choice");
    keep->hide();
    connect(&m_feed, &CaseFeed::changed, keep,
            [keep, &actions] { keep->setVisible(actions.keep().isEnabled()); });

    auto* bar = new QWidget;
    bar->setMinimumWidth(440);
    QHBoxLayout* row = makeRow(bar, 0, 4);
    row->setContentsMargins(12, 6, 8, 0);
    row->addWidget(m_coreButton);
    row->addWidget(m_matrixButton);
    row->addSpacing(10);
    for (QPushButton* button : {outward, m_historyButton, m_brushButton})
        row->addWidget(button);
    row->addStretch();
    row->addWidget(keep);
    row->addWidget(m_correctButton);
    return bar;
}

void CasePane::connectGraph(FigureView& view)
{
    Selection* selection = &m_document.selection();
    connect(&view, &FigureView::picked, this, [this, selection, &view](int key) {
        if (const Subject subject = subjectOfKey(m_document.bench().log(), key); subject != Subject())
            selection->select(subject);
        else if (const auto* core = dynamic_cast<const BipartiteFigure*>(view.figure()))
            emit view.enclosed(core->bottomKeysSharing(key)); // which marks those accounts
    });
    connect(&view, &FigureView::toggled, this, [this, selection](int key) {
        if (const std::optional<int> account = accountOfKey(m_document.bench().log(), key))
            selection->toggleMark(*account);
    });
    connect(&view, &FigureView::enclosed, this, [this, selection](std::vector<int> nodes) {
        for (int& node : nodes)
            node = m_document.bench().log().entityOf(node).index;
        selection->mark(std::move(nodes));
    });
}

void CasePane::connectTimeline()
{
    const auto brush = [this](const std::vector<int>& keys) {
        const std::vector<ReviewVolume::Bin>& bins = m_feed.shown()->evidence.volume.bins;
        m_document.selection().brush(keys.empty() ? std::nullopt
                                                  : std::optional(Period{bins[keys.front()].days.firstDay,
                                                                         bins[keys.back()].days.lastDay}));
    };
    connect(m_timeline, &FigureView::enclosed, this, brush);
    connect(m_timeline, &FigureView::picked, this, [this, brush](int key) {
        brush(m_document.selection().period() ? std::vector<int>() : std::vector{key});
    });
}

void CasePane::showCase()
{
    const Case* shown = m_feed.shown().get();
    if (shown == nullptr) {
        for (FigureView* view : {m_core, m_matrix, m_timeline})
            view->setFigure(std::make_shared<EmptyFigure>("", ""));
        m_coreButton->setChecked(true);
        return;
    }
    m_core->setFigure(shown->figures.core);
    m_matrix->setFigure(shown->figures.matrix);
    (m_wantsMatrix || shown->figures.prefersMatrix ? m_matrixButton : m_coreButton)->setChecked(true);
    showMarks();

    const std::optional<Period>& period = shown->options.period;
    const std::vector<ReviewVolume::Bin>& bins = shown->evidence.volume.bins;
    m_timeline->setFigure(shown->figures.timeline);
    m_timeline->setSelection(filtered(indicesUpTo(countOf(bins)), [&](int bin) {
        return period && bins[bin].days.lastDay >= period->firstDay &&
               bins[bin].days.firstDay <= period->lastDay;
    }));
    m_timeline->setVisible(shown->bench.log().hasDates());
    m_historyButton->setVisible(shown->bench.log().hasDates());
    m_brushButton->setText(period ? qt(spanInWords(*period)) + "  ×" : "");
    m_brushButton->setChecked(true);
    m_brushButton->setVisible(period.has_value());
}

void CasePane::showMarks()
{
    if (!m_feed.shown())
        return;
    std::vector<int> keys;
    for (const int account : m_document.selection().marked())
        keys.push_back(m_document.bench().log().nodeOf({Kind::Reviewer, account}));
    m_correctButton->setText(keys.empty() ? tr("Correct") : tr("Correct: %1 marked").arg(keys.size()));
    for (FigureView* view : {m_core, m_matrix})
        view->setSelection(keys.empty() ? m_feed.shown()->figures.subjectKeys : keys);
}

} // namespace lockstep
