#include "app/window/models/ComparePane.h"

#include "app/common/QtText.h"
#include "app/common/RunComparison.h"
#include "app/figures/SweepFigure.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "core/training/RunMeasures.h"
#include "views/FigureView.h"

#include <QTreeWidget>

namespace lockstep {
namespace {

std::vector<std::vector<int>> idsIn(const std::vector<Runs>& groups)
{
    std::vector<std::vector<int>> ids(groups.size());
    std::ranges::transform(groups, ids.begin(), idsOf);
    return ids;
}

} // namespace

ComparePane::ComparePane(Document& document)
    : m_document(document), m_heatmap(new FigureView), m_table(makeTree(tr("Comparison"), {}))
{
    m_heatmap->setObjectName("heatmap");
    m_table->setProperty("isPictured", true);
    m_table->setAccessibleDescription(tr("Press Enter on a row to choose its runs."));
    makeColumn(this)->addWidget(makeSplitter(Qt::Vertical, "comparison", {{m_heatmap, 320}, {m_table, 260}}));
    connect(m_heatmap, &FigureView::picked, this,
            [this](int cell) { emit picked(std::vector(m_cells.at(cell))); });
    connect(
        m_table, &QTreeWidget::activated, this,
        [this](const QModelIndex& index) { emit picked(std::vector(m_rows.at(index.row()))); },
        Qt::QueuedConnection);
    connect(&document, &Document::replaced, this, [this] { m_shown.clear(); });
}

void ComparePane::showRuns(const Runs& chosen)
{
    const Project& project = m_document.project();
    const auto hasEnded = [](const Run* run) { return run->summary.ending != Ending::Running; };
    const Runs sweep = filtered(chosen.empty() ? Runs() : sweepOf(project, *chosen.back()), hasEnded);
    const Runs listed = filtered(groupedRepeats(chosen).size() > 1 ? chosen
                                 : !sweep.empty()                  ? sweep
                                                                   : project.allRuns(),
                                 hasEnded);
    std::vector<std::pair<const Run*, int>> shown{{nullptr, countOf(sweep)}};
    std::ranges::transform(listed, std::back_inserter(shown),
                           [](const Run* run) { return std::pair(run, run->id); });
    if (std::exchange(m_shown, shown) == shown)
        return;

    std::vector<Runs> cells;
    m_heatmap->setFigure(sweepFigure(sweep, project.dataset.get(), &cells));
    m_heatmap->setVisible(!sweep.empty() || listed.empty());
    m_cells = idsIn(cells);
    m_rows = idsIn(groupedRepeats(listed));
    m_table->clear();
    for (bool isHeader = true; const std::vector<std::string>& row : comparisonOf(*project.dataset, listed)) {
        QStringList texts;
        std::ranges::transform(row, std::back_inserter(texts), usersText);
        if (std::exchange(isHeader, false)) {
            m_table->setColumnCount(countOf(texts));
            m_table->setHeaderLabels(texts);
        } else {
            new QTreeWidgetItem(m_table, texts);
        }
    }
    fitColumns(*m_table);
}

} // namespace lockstep
