#include "app/window/models/RunsPane.h"

#include "app/common/QtText.h"
#include "app/figures/RunNames.h"
#include "app/window/RowDelegate.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/models/RunDetails.h"
#include "app/window/models/RunDialog.h"
#include "app/window/models/RunQueue.h"
#include "app/window/models/RunsModel.h"
#include "app/window/state/Document.h"
#include "core/training/RunMeasures.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>

namespace lockstep {

RunsPane::RunsPane(Document& document, QMenu& menu)
    : m_document(document),
      m_runs(new RunsModel(this)),
      m_list(RowDelegate::makeList(m_runs, tr("Runs"))),
      m_queue(new RunQueue(document)),
      m_warnings(makeParagraph({}, "warning")),
      m_details(makeParagraph({}, "small")),
      m_menu(new QMenu(tr("Chosen &Runs"), this))
{
    addActions(menu);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions(m_menu->actions());
    QPushButton* more = makeChoice(tr("Manage"), tr("Ctrl+click or Shift+click runs to compare them"));
    more->setCheckable(false);
    more->setMenu(m_menu);
    auto* heading = new QWidget;
    QHBoxLayout* row = makeRow(heading, 0, 6);
    row->setContentsMargins(12, 8, 12, 6);
    row->addWidget(makeButton(*m_new, "verdict"), 1);
    row->addWidget(more);
    m_details->setContentsMargins(10, 8, 10, 8);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setMinimumWidth(1);
    QWidget* facts = makePanel({m_warnings, m_details});
    static_cast<QVBoxLayout*>(facts->layout())->setStretch(1, 1);
    makeColumn(this)->addWidget(makeSplitter(
        Qt::Vertical, "runs",
        {{makePanel({heading, m_queue, m_list}), 400}, {makeScroller(facts, tr("Details")), 230, 0}}));

    connect(m_queue, &RunQueue::starting, this, [this](const Experiment& experiment) {
        m_followedFrom = m_document.project().nextRunId();
        m_followsAll = experiment.grid.empty();
        emit started(!m_followsAll);
    });
    connect(&document, &Document::replaced, this, [this] { m_followedFrom = 0; });
    connect(&document, &Document::runsChanged, this, &RunsPane::followRuns);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &RunsPane::refresh);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isChoosing) {
            m_followedFrom = 0;
            refresh();
        }
    });
    connect(&document, &Document::collectingViewState, this, [this](ViewState& state) {
        for (const int id : current() != nullptr ? idsOf(chosen()) : std::vector<int>())
            state["runs"] += std::to_string(id) + ',';
    });
    connect(&document, &Document::restoringViewState, this, [this](const ViewState& state) {
        std::vector<int> ids;
        std::ranges::transform(valuesIn(valueOf(state, "runs")), std::back_inserter(ids),
                               [](const std::string& id) { return qt(id).toInt(); });
        choose(ids);
    });
    refresh();
}

void RunsPane::addActions(QMenu& menu)
{
    m_new = new QAction(tr("&New Run…"), this);
    m_new->setShortcut(QKeySequence::New);
    connect(m_new, &QAction::triggered, this, [this] {
        const Run* run = current();
        Experiment start = run != nullptr && canRepeat(*run)
                               ? experimentOf(*run)
                               : Experiment{.model = defaultModelFor(*m_document.project().dataset)};
        start.options.continues = 0;
        askFor(start);
    });
    menu.insertAction(menu.actions().value(1), m_new);
    menu.insertMenu(menu.actions().value(2), m_menu);
    m_continue = m_menu->addAction(tr("C&ontinue…"), this, [this] { askFor(continuationOf(*current())); });
    m_repeats = m_menu->addAction(tr("Add Its Other &Seeds"), this, [this] {
        choose(idsOf(filtered(m_document.project().allRuns(),
                              [this](const Run* run) { return areRepeats(*run, *current()); })));
    });
    m_copy = m_menu->addAction(tr("&Copy Its Command"), this, [this] {
        QApplication::clipboard()->setText(
            qt(commandLineOf(experimentOf(*current()), m_document.path().string())));
    });
    m_rename = m_menu->addAction(tr("&Rename…"), Qt::Key_F2, this, &RunsPane::askForName);
    m_delete = m_menu->addAction(tr("&Delete…"), QKeySequence::Delete, this, &RunsPane::askToDelete);
    for (QAction* action : {m_rename, m_delete})
        action->setShortcutContext(Qt::WidgetShortcut);
}

void RunsPane::askFor(const Experiment& start)
{
    auto* dialog = new RunDialog(m_document.project(), m_document.path().string(), start, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_queue->add(dialog->experiment()); });
    dialog->open();
}

void RunsPane::askForName()
{
    const std::vector<int> ids = idsOf(chosen());
    bool isGiven = false;
    const QString name =
        QInputDialog::getText(window(), tr("Rename"), tr("Name, or nothing for the model's:"),
                              QLineEdit::Normal, qt(current()->name), &isGiven);
    if (isGiven && !m_document.work().isBusy())
        m_document.perform(
            [ids, text = name.trimmed().toStdString()](const Session& session, const WorkOptions&,
                                                       const Progress&) { session.renameRuns(ids, text); },
            reportFailure(window(), tr("Rename")));
}

void RunsPane::askToDelete()
{
    const std::vector<int> ids = idsOf(chosen());
    if (QMessageBox::question(
            window(), tr("Delete"),
            tr("Delete %1 for good?")
                .arg(ids.size() == 1 ? tr("run %1").arg(ids.front()) : qt(counted(countOf(ids), "run"))),
            QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes &&
        !m_document.work().isBusy())
        m_document.perform(
            [ids](const Session& session, const WorkOptions&, const Progress&) { session.deleteRuns(ids); },
            reportFailure(window(), tr("Nothing was deleted")));
}

const Run* RunsPane::current() const
{
    const QModelIndexList rows = m_list->selectionModel()->selectedRows();
    return m_runs->runAt(rows.contains(m_list->currentIndex()) ? m_list->currentIndex().row()
                                                               : rows.value(0).row());
}

std::vector<const Run*> RunsPane::chosen() const
{
    std::vector<const Run*> runs;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows())
        if (const Run* run = m_runs->runAt(index.row()))
            runs.push_back(run);
    std::ranges::sort(runs, {}, &Run::id);
    return current() == nullptr && m_document.isOpen() ? m_document.currentRuns() : runs;
}

void RunsPane::choose(std::span<const int> ids)
{
    QItemSelection rows;
    for (int row = 1; row < m_runs->rowCount(); ++row)
        if (std::ranges::count(ids, m_runs->runAt(row)->id) > 0)
            rows.select(m_runs->index(row), m_runs->index(row));
    if (rows.empty())
        rows.select(m_runs->index(0), m_runs->index(0));
    if (rows != m_list->selectionModel()->selection()) {
        const QScopedValueRollback choosing(m_isChoosing, true);
        m_list->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
        m_list->selectionModel()->setCurrentIndex(rows.back().topLeft(), QItemSelectionModel::NoUpdate);
    }
    refresh();
}

void RunsPane::followRuns()
{
    const std::vector<int> before = m_runs->ids();
    std::vector<int> ids;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows())
        ids.push_back(index.row() > 0 ? before[index.row() - 1] : 0);
    {
        const QScopedValueRollback choosing(m_isChoosing, true);
        m_runs->setRuns(m_document.project().runs, m_document.currentRuns(), m_document.hasLog());
    }
    const std::vector<int> added =
        filtered(m_runs->ids(), [this](int id) { return m_followedFrom > 0 && id >= m_followedFrom; });
    if (!added.empty())
        choose(m_followsAll ? std::span(added) : std::span(added).last(1));
    else if (m_runs->ids().size() < before.size())
        choose(ids);
    else
        refresh();
}

void RunsPane::refresh()
{
    const Run* run = current();
    const bool isIdle = !m_document.work().isBusy();
    m_new->setEnabled(m_document.isOpen());
    m_continue->setEnabled(run != nullptr && canRepeat(*run) && canContinue(*run));
    m_repeats->setEnabled(run != nullptr);
    m_copy->setEnabled(run != nullptr && canRepeat(*run));
    m_rename->setEnabled(run != nullptr && isIdle);
    m_delete->setEnabled(run != nullptr && isIdle);
    if (!m_document.isOpen())
        return;
    const std::vector<std::string> warnings = run != nullptr ? warningsOf(*run) : std::vector<std::string>();
    m_warnings->setText(qt(join(warnings, "\n\n")));
    m_warnings->setVisible(!warnings.empty());
    m_details->setText(qt(
        run != nullptr ? detailsOf(*run, *m_document.project().dataset, m_document.path().filename().string())
                       : detailsOfAnalysis(m_document.findingsIndex().get())));
    emit choiceChanged();
}

} // namespace lockstep
