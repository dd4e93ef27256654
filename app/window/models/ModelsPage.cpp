#include "app/window/models/ModelsPage.h"

#include "app/QtText.h"
#include "app/figures/TrainingFigures.h"
#include "app/window/MapPane.h"
#include "app/window/RowDelegate.h"
#include "app/window/Widgets.h"
#include "app/window/models/ComponentsPane.h"
#include "app/window/models/RunsModel.h"
#include "app/window/state/Document.h"
#include "core/base/Text.h"
#include "views/FigureView.h"

#include <QListView>
#include <QStackedWidget>

#include <format>

namespace lockstep {
namespace {

std::string topIntervals(const Run& run, const ReviewLog& log)
{
    const OtherScores& others = run.otherScores.sellers;
    if (!others.contains("score_low") || !others.contains("score_high"))
        return {};
    std::string text = std::format("Top {}s, with 90% credible intervals:\n", log.noun(Kind::Seller));
    const std::vector<int> order = descendingOrder(run.scores.sellers);
    for (const int seller : std::span(order).first(std::min(countOf(order), 3)))
        text += std::format("{}: {:.1f} ({:.1f} to {:.1f})\n", printable(log.sellerIds[seller]),
                            run.scores.sellers[seller], others.at("score_low")[seller],
                            others.at("score_high")[seller]);
    return text + '\n';
}

std::string detailsOf(const Run& run, const ReviewLog& log)
{
    std::string text = topIntervals(run, log) + std::format("Seed {}, on {}", run.seed, run.device);
    if (run.summary.ending != Ending::Running)
        text += std::format(", {:.1f} s", run.summary.seconds);
    std::vector<std::string> settings;
    settings.reserve(run.settings.size());
    for (const auto& [name, value] : run.settings)
        settings.push_back(std::format("{}={}", name, value));
    return text + '\n' + join(settings, ", ");
}

/// The casebook may be null.
std::string detailsOfAnalysis(const Casebook* casebook)
{
    std::string text;
    for (const Kind kind : allKinds)
        if (const std::string lesson = casebook != nullptr ? casebook->describeLesson(kind) : "";
            !lesson.empty())
            text += lesson + "\n\n";
    return text + "Choose a run to see its own curves and settings.";
}

} // namespace

ModelsPage::ModelsPage(Document& document)
    : m_document(document),
      m_runs(new RunsModel(this)),
      m_list(RowDelegate::makeList(m_runs, tr("Runs"))),
      m_details(makeParagraph({}, "faint")),
      m_centre(new QStackedWidget),
      m_map(new MapPane(document, "embedding", false)),
      m_components(new ComponentsPane(document)),
      m_radius(new FigureView),
      m_auc(new FigureView),
      m_loss(new FigureView)
{
    m_radius->setObjectName("radius");
    m_auc->setObjectName("auc");
    m_loss->setObjectName("loss");
    m_centre->addWidget(m_map);
    m_centre->addWidget(m_components);
    QLabel* heading = makeLabel(tr("Runs"), "heading");
    heading->setContentsMargins(12, 11, 12, 8);
    m_details->setContentsMargins(12, 8, 12, 12);
    QSplitter* curves = makeSplitter(Qt::Vertical, "curves", {{m_radius, 235}, {m_auc, 235}, {m_loss, 175}});
    makeColumn(this)->addWidget(
        makeSplitter(Qt::Horizontal, "models",
                     {{makePanel({heading, m_list, m_details}), 270, 0}, {m_centre, 585}, {curves, 510}}));

    connect(&document, &Document::replaced, this, [this] { m_list->setCurrentIndex(m_runs->index(0)); });
    connect(&document, &Document::runsChanged, this, [this] {
        m_runs->setRuns(m_document.project().runs, m_document.currentRuns());
        refresh();
    });
    connect(m_components, &ComponentsPane::picked, this, [this](Entity entity) {
        m_document.selection().select(entity);
        emit caseWanted();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &ModelsPage::refresh);
    connect(&document, &Document::collectingViewState, this,
            [this](ViewState& state) { state["run"] = std::to_string(m_list->currentIndex().row()); });
    connect(&document, &Document::restoringViewState, this, [this](const ViewState& state) {
        if (state.contains("run"))
            m_list->setCurrentIndex(
                m_runs->index(std::clamp(qt(state.at("run")).toInt(), 0, m_runs->rowCount() - 1)));
    });
}

void ModelsPage::refresh()
{
    if (!m_document.isOpen())
        return;
    const Run* chosen = m_runs->runAt(m_list->currentIndex().row());
    const Runs runs = chosen != nullptr ? Runs{chosen} : m_document.currentRuns();
    const Dataset& dataset = *m_document.project().dataset;
    m_radius->setFigure(radiusFigure(runs, dataset));
    m_auc->setFigure(aucFigure(runs, dataset));
    m_loss->setFigure(lossFigure(runs, dataset));
    m_map->chooseRun(chosen != nullptr ? std::optional(chosen->id) : std::nullopt);
    const bool showsComponents = chosen != nullptr && hasComponents(*chosen);
    if (showsComponents)
        m_components->showRun(*std::ranges::find(m_document.project().runs, chosen->id, &Run::id));
    m_centre->setCurrentIndex(showsComponents ? 1 : 0);
    m_radius->setVisible(chosen == nullptr || chosen->model.starts_with("oc-"));
    m_details->setText(qt(chosen != nullptr ? detailsOf(*chosen, *dataset.log)
                                            : detailsOfAnalysis(m_document.casebook().get())));
}

} // namespace lockstep
