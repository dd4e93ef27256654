#include "app/window/MapPane.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "core/casework/Shortlists.h"
#include "views/FigureView.h"

#include <QComboBox>
#include <QPushButton>

namespace lockstep {

MapPane::MapPane(Document& document)
    : m_document(document),
      m_view(new FigureView),
      m_colourings(makeList(tr("Colour by"), {})),
      m_similar(makeChoice(tr("Find similar"), tr("List the 30 that behave most like this one (F)"))),
      m_controls(new QWidget)
{
    m_view->setObjectName("map");
    m_similar->setCheckable(false);
    QPushButton* lasso = makeChoice(
        tr("Lasso"), tr("Drag around points to list them and test them as a ring. Shift+drag does it too."));
    QHBoxLayout* row = makeRow(m_controls, 0, 4);
    row->setContentsMargins(12, 0, 12, 6);
    row->addWidget(m_colourings, 1);
    row->addStretch();
    row->addWidget(lasso);
    row->addWidget(m_similar);
    m_colourings->setMaximumWidth(200);
    makeColumn(this)->addWidget(makePanel({m_view, m_controls}));
    offerColourings();

    Selection* selection = &document.selection();
    connect(m_colourings, &QComboBox::currentIndexChanged, this, &MapPane::refresh);
    connect(lasso, &QPushButton::toggled, m_view, &FigureView::setLassoMode);
    connect(m_similar, &QPushButton::clicked, this, &MapPane::findSimilar);
    connect(m_view, &FigureView::picked, this,
            [this, selection](int node) { selection->select(m_document.project().log().entityOf(node)); });
    connect(m_view, &FigureView::enclosed, this, [selection](const std::vector<int>& nodes) {
        if (!nodes.empty())
            selection->select(std::make_shared<const Shortlist>(Shortlist{tr("Lasso").toStdString(), nodes}));
    });
    connect(&document, &Document::replaced, this, [this] {
        m_highlighted.clear();
        m_view->setFigure(std::make_shared<EmptyFigure>("", "")); // its keys are another log's nodes
        m_view->setZoom({});
    });
    connect(&document, &Document::findingsChanged, this, &MapPane::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &MapPane::refresh);
    connect(&document, &Document::runsChanged, this, [this] {
        offerColourings();
        if (run() != m_drawn)
            refresh();
    });
    connect(selection, &Selection::marksChanged, this, &MapPane::showSelection);
    connect(selection, &Selection::changed, this, [this] {
        if (m_document.hasLog())
            highlight(
                nodesOf(m_document.subject(), m_document.project().log(), m_document.findingsIndex().get()));
    });

    const std::string key = "map.colouring";
    connect(&document, &Document::collectingViewState, this, [this, key](ViewState& state) {
        state[key] = m_colourings->currentData().toString().toStdString();
    });
    connect(&document, &Document::restoringViewState, this,
            [this, key](const ViewState& state) { chooseKey(*m_colourings, valueOf(state, key)); });
}

void MapPane::offerColourings()
{
    std::vector<std::pair<QString, QString>> choices;
    choices.reserve(colouringKeys.size());
    for (const std::string& key : colouringKeys)
        choices.emplace_back(tr("Colour by %1").arg(qt(key)), qt(key));
    for (const auto& run : m_document.project().runs)
        if (run->summary.ending != Ending::Running)
            choices.emplace_back(tr("By run %1: %2").arg(run->id).arg(usersText(modelName(*run))),
                                 QString::number(run->id));
    for (int index = 0; index < countOf(choices); ++index) {
        if (index == m_colourings->count())
            m_colourings->addItem(choices[index].first, choices[index].second);
        m_colourings->setItemText(index, choices[index].first);
        m_colourings->setItemData(index, choices[index].second);
    }
    while (m_colourings->count() > countOf(choices))
        m_colourings->removeItem(m_colourings->count() - 1);
}

void MapPane::highlight(std::vector<int> nodes)
{
    m_highlighted = std::move(nodes);
    showSelection();
}

void MapPane::showSelection()
{
    std::vector<int> marked = m_document.selection().marked();
    for (int& account : marked)
        account = m_document.project().log().nodeOf({Kind::Reviewer, account});
    m_view->setSelection(marked.empty() ? m_highlighted : marked);
    m_similar->setEnabled(std::holds_alternative<Entity>(m_document.subject()));
}

void MapPane::findSimilar()
{
    const auto* entity = std::get_if<Entity>(&m_document.subject());
    if (const Run* shown = run(); entity != nullptr && shown != nullptr && !shown->embedding.empty())
        m_document.selection().select(std::make_shared<const Shortlist>(
            similarTo(m_document.project().log(), shown->embedding, *entity)));
}

const Run* MapPane::run() const
{
    if (!m_document.hasLog())
        return nullptr;
    for (const Run* candidate : m_document.currentRuns())
        if (!candidate->embedding.empty())
            return candidate;
    return nullptr;
}

void MapPane::refresh()
{
    m_worker.abandon();
    m_drawn = run();
    const int choice = m_colourings->currentIndex();
    MapOptions options{.plainWords = true};
    if (choice >= countOf(colouringKeys))
        options.scoredBy = m_document.project().findRun(m_colourings->currentData().toInt());
    else if (choice > 0)
        options.colouring = static_cast<Colouring>(choice);

    const bool hasMap = m_drawn != nullptr && !m_drawn->map.empty();
    m_controls->setVisible(hasMap);
    if (!hasMap) {
        m_view->setFigure(missingMapFigure(m_drawn, m_document.work().isBusy(), options));
        return;
    }
    // The workbench keeps the runs alive.
    m_worker.start(
        [this, bench = m_document.bench(), drawn = m_drawn, options](const WorkerQueue::Job& job) {
            job.deliver(
                [this, figure = mapFigure(*drawn, bench.project().dataset, bench.findingsIndex(), options)] {
                    m_view->setFigure(figure);
                    showSelection();
                });
        },
        reportFailure(this, tr("Draw the map")));
}

} // namespace lockstep
