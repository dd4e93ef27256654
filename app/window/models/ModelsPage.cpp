#include "app/window/models/ModelsPage.h"

#include "app/figures/TrainingFigures.h"
#include "app/window/Widgets.h"
#include "app/window/models/ComparePane.h"
#include "app/window/models/ComponentsPane.h"
#include "app/window/models/EmbeddingPane.h"
#include "app/window/models/EpochBar.h"
#include "app/window/models/RunsPane.h"
#include "app/window/state/Document.h"
#include "views/FigureView.h"

#include <QButtonGroup>
#include <QPushButton>
#include <QStackedWidget>

namespace lockstep {
namespace {

QWidget* makeChoices(QButtonGroup& group, const QStringList& names)
{
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(bar, 0, 4);
    row->setContentsMargins(12, 6, 8, 0);
    for (const QString& name : names) {
        QPushButton* button = makeChoice(name, {});
        group.addButton(button, countOf(group.buttons()));
        row->addWidget(button);
    }
    row->addStretch();
    group.button(0)->setChecked(true);
    return bar;
}

/// The current run or, of the analysis as a whole, the first that has an embedding to show.
const Run* leadOf(const RunsPane& runs)
{
    const Runs watched = filtered(runs.chosen(), [](const Run* run) { return !run->watched.empty(); });
    return runs.current() != nullptr || watched.empty() ? runs.current() : watched.front();
}

std::shared_ptr<const Run> sharedIn(const Project& project, const Run* run)
{
    const auto found = std::ranges::find(project.runs, run, &std::shared_ptr<const Run>::get);
    return found == project.runs.end() ? nullptr : *found;
}

bool showsCurves(const FigureView& view)
{
    return dynamic_cast<const CurvesFigure*>(view.figure()) != nullptr;
}

} // namespace

ModelsPage::ModelsPage(Document& document, QMenu& menu)
    : m_document(document),
      m_runs(new RunsPane(document, menu)),
      m_centres(new QButtonGroup(this)),
      m_thirds(new QButtonGroup(this)),
      m_centre(new QStackedWidget),
      m_embedding(new EmbeddingPane(document)),
      m_components(new ComponentsPane(document)),
      m_comparison(new ComparePane(document)),
      m_radius(new FigureView),
      m_auc(new FigureView),
      m_third(new FigureView),
      m_epochs(new EpochBar([this] { return m_embedding->hasCaughtUp(); }))
{
    m_radius->setObjectName("radius");
    m_auc->setObjectName("auc");
    m_third->setObjectName("loss");
    for (QWidget* pane : std::initializer_list<QWidget*>{m_embedding, m_components, m_comparison})
        m_centre->addWidget(pane);
    QWidget* centre = makePanel({makeChoices(*m_centres, {tr("This run"), tr("Compare")}), m_centre});
    QWidget* third = makePanel(
        {makeChoices(*m_thirds, {tr("Loss"), tr("Outside"), tr("ROC"), tr("Precision–recall")}), m_third});
    QSplitter* curves = makeSplitter(Qt::Vertical, "curves", {{m_radius, 195}, {m_auc, 195}, {third, 215}});
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(
        makeSplitter(Qt::Horizontal, "models", {{m_runs, 280, 0}, {centre, 575}, {curves, 510}}), 1);
    column->addWidget(m_epochs);

    connect(m_runs, &RunsPane::choiceChanged, this, &ModelsPage::refresh);
    connect(m_runs, &RunsPane::started, this, [this](bool isSweep) {
        m_centres->button(isSweep ? 1 : 0)->setChecked(true);
        emit attentionWanted();
    });
    for (QButtonGroup* group : {m_centres, m_thirds})
        connect(group, &QButtonGroup::idClicked, this, &ModelsPage::refresh);
    connect(m_epochs, &EpochBar::styleChanged, this, &ModelsPage::refresh);
    connect(m_epochs, &EpochBar::moved, this, &ModelsPage::showCursor);
    for (FigureView* view : {m_radius, m_auc, m_third})
        connect(view, &FigureView::picked, this, [this, view](int epoch) {
            if (showsCurves(*view))
                m_epochs->setEpoch(epoch);
        });
    connect(m_comparison, &ComparePane::picked, m_runs, [this](const std::vector<int>& ids) {
        if (!ids.empty())
            m_runs->choose(ids);
    });
    connect(m_components, &ComponentsPane::picked, this, [this](Entity entity) {
        m_document.selection().select(entity);
        emit caseWanted();
    });
}

void ModelsPage::refresh()
{
    if (!m_document.isOpen() || !isVisible())
        return;
    const Runs runs = m_runs->chosen();
    const Run* current = m_runs->current();
    m_document.setRunInView(current != nullptr ? std::optional(current->id) : std::nullopt);
    const Dataset& dataset = *m_document.project().dataset;
    const CurveStyle style = m_epochs->curveStyle();
    const CurveStyle ofShares{style.logEpochs, false, style.smoothing};
    constexpr std::array thirds{lossFigure, outsideFigure, rocFigure, precisionFigure};
    m_radius->setFigure(radiusFigure(runs, dataset, style));
    m_radius->setVisible(showsCurves(*m_radius) || current == nullptr);
    m_auc->setFigure(aucFigure(runs, dataset, ofShares));
    m_third->setFigure(
        thirds.at(m_thirds->checkedId())(runs, dataset, m_thirds->checkedId() == 0 ? style : ofShares));

    int epochs = 0;
    for (const Run* run : runs)
        epochs = std::max(epochs, run->history.epochs());
    m_epochs->follow(leadOf(*m_runs), epochs);
    if (m_centres->checkedId() == 1) {
        m_centre->setCurrentWidget(m_comparison);
        m_comparison->showRuns(runs);
    } else if (const auto run = sharedIn(m_document.project(), current); run && hasComponents(*run)) {
        m_centre->setCurrentWidget(m_components);
        m_components->showRun(run);
    } else {
        m_centre->setCurrentWidget(m_embedding);
    }
    showCursor();
}

void ModelsPage::showCursor()
{
    for (FigureView* view : {m_radius, m_auc, m_third})
        view->setSelection(showsCurves(*view) && m_epochs->epoch() > 0 ? std::vector{m_epochs->epoch()}
                                                                       : std::vector<int>());
    m_embedding->showRun(sharedIn(m_document.project(), leadOf(*m_runs)), m_epochs->epoch());
}

void ModelsPage::hideEvent(QHideEvent* /*event*/)
{
    m_document.setRunInView({});
}

void ModelsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

} // namespace lockstep
