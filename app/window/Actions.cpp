#include "app/window/Actions.h"

#include "app/common/DefaultPaths.h"
#include "app/common/QtText.h"
#include "app/window/Exports.h"
#include "app/window/Preferences.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/dialogs/PreferencesDialog.h"
#include "app/window/help/AboutDialog.h"
#include "app/window/help/Manual.h"
#include "app/window/help/ShortcutsDialog.h"
#include "core/wording/TeamWords.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace lockstep {
namespace {

const QString tableEndings =
    "*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.parquet *.xlsx *.sqlite *.db *.gz *.zst *.zip";

QString tables(const QString& kind)
{
    return QString("%1 (%2)").arg(kind, tableEndings);
}

} // namespace

Actions::Actions(Document& document, QMainWindow& window)
    : QObject(&window), m_document(document), m_window(window)
{
    addFileMenu();
    m_editMenu = window.menuBar()->addMenu(tr("&Edit"));
    m_editMenu->addSeparator();
    m_editMenu->addAction(tr("Pre&ferences…"), QKeySequence("Ctrl+,"), this,
                          [this] { (new PreferencesDialog(m_document, &m_window))->open(); });
    m_viewMenu = window.menuBar()->addMenu(tr("&View"));
    m_caseMenu = window.menuBar()->addMenu(tr("&Case"));

    m_analysisMenu = window.menuBar()->addMenu(tr("&Analysis"));
    m_analyse = m_analysisMenu->addAction(tr("&Analyse"), QKeySequence(Qt::Key_F5), this, [this] {
        m_document.analyse({}, reportFailure(&m_window, tr("Analyse")));
    });
    m_stop =
        m_analysisMenu->addAction(tr("&Stop"), QKeySequence("Ctrl+."), &document.work(), &WorkerQueue::stop);
    addHelpMenu();

    connect(&document, &Document::findingsChanged, this, &Actions::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &Actions::refresh);
    refresh();
}

void Actions::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    m_open = menu->addAction(tr("&Open…"), QKeySequence::Open, this,
                             [this] { askForLogs(tr("Open review logs, a graph or a project"), false); });
    menu->addAction(tr("Open a &Folder…"), this, [this] {
        if (const QString folder =
                QFileDialog::getExistingDirectory(&m_window, tr("Open a folder of review logs"));
            !folder.isEmpty())
            emit previewWanted({pathOf(folder)}, false);
    });
    addRecentMenu(*menu);
    menu->addAction(tr("Open Node and Edge &Tables…"), this, [this] {
        if (const auto nodes =
                askForFile(tr("The nodes: an id, features and perhaps a label"), tables(tr("Tables"))))
            if (const auto edges = askForFile(tr("The edges: two ids per row"), tables(tr("Tables"))))
                openPath(*nodes, {.edges = *edges});
    });
    m_openSample = menu->addAction(tr("Open the Sa&mple"), this,
                                   [this] { openSampleAt(samplePath(m_document.options().seed)); });
    menu->addSeparator();
    addImports(*menu);
    menu->addSeparator();
    m_exports = new Exports(m_document, m_window, *menu);
    m_merge = menu->addAction(tr("Merge a Cop&y…"), this, &Actions::askForCopies);
    menu->addSeparator();
    m_close = menu->addAction(tr("&Close Project"), QKeySequence("Ctrl+W"), &m_document, &Document::close);
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &m_window, &QWidget::close);
}

void Actions::addImports(QMenu& menu)
{
    m_addReviews = menu.addAction(tr("&Add Reviews…"), QKeySequence("Ctrl+Shift+O"), this,
                                  [this] { askForLogs(tr("Add reviews to this project"), true); });
    m_importCatalog = menu.addAction(tr("Attach a Catalo&gue…"), this, [this] {
        if (const auto path = askForFile(tr("Attach a catalogue"), tables(tr("Products with their sellers"))))
            importFiles({}, {.catalog = *path}, true);
    });
    m_attachTable = menu.addAction(tr("Attach a Ta&ble…"), this, [this] {
        if (const auto path = askForFile(tr("Attach a table of accounts, products, sellers or orders"),
                                         tables(tr("Ids with names and more"))))
            importFiles({}, {.attach = *path}, true);
    });
    m_detachTable = menu.addMenu(tr("Ta&ke Off a Table"));
    connect(m_detachTable, &QMenu::aboutToShow, this, [this] {
        m_detachTable->clear();
        for (const auto& table : m_document.project().log().sides.tables())
            m_detachTable->addAction(menuText(table->file), this,
                                     [this, table] { importFiles({}, {.detach = table->file}, true); });
    });
    m_importLabels = menu.addAction(tr("Attach &Labels…"), QKeySequence("Ctrl+L"), this, [this] {
        if (const auto path = askForFile(tr("Attach labels"), tables(tr("Ids with labels"))))
            importLabels({.labels = *path});
    });
    m_importSplit = menu.addAction(tr("Import a Spl&it…"), this, [this] {
        if (const auto path = askForFile(tr("Import a split"), tables(tr("Ids with their parts"))))
            attach({.split = *path});
    });
    m_importScores = menu.addAction(tr("Import Scores as a R&un…"), this, [this] {
        if (const auto path = askForFile(tr("Import another tool's scores"), tables(tr("Ids with scores"))))
            attach({.scores = *path});
    });
}

void Actions::addRecentMenu(QMenu& parent)
{
    QMenu* menu = parent.addMenu(tr("Open Rece&nt"));
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        const QStringList paths = recentProjects();
        for (const QString& path : paths)
            menu->addAction(QString(path).replace('&', "&&"), this, [this, path] { openPath(pathOf(path)); });
        menu->addSeparator();
        menu->addAction(tr("&Clear This List"), this, clearRecentProjects)->setEnabled(!paths.empty());
    });
}

void Actions::addHelpMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Manual"), QKeySequence::HelpContents, this, [this] {
        auto* manual = m_window.findChild<Manual*>();
        if (manual == nullptr)
            manual = new Manual(&m_window);
        manual->show();
        manual->activateWindow();
    });
    menu->addAction(tr("&Keyboard Shortcuts"), QKeySequence("Ctrl+/"), this,
                    [this] { (new ShortcutsDialog(*m_window.menuBar(), &m_window))->open(); });
    menu->addAction(tr("&About Lockstep"), this, [this] { (new AboutDialog(&m_window))->open(); });
}

void Actions::openPath(const std::filesystem::path& path, const ImportOptions& options)
{
    importFiles({path}, options, false);
}

void Actions::importFiles(const Paths& files, const ImportOptions& options, bool appends)
{
    const auto retry = [this, files, appends](const ImportOptions& answered) {
        importFiles(files, answered, appends);
    };
    const auto onFailure = [this, files, appends, isChosen = !options.columns.empty(),
                            ask = askFor(appends ? tr("Add to the project") : tr("Open"), options, retry)](
                               const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const UnknownColumns&) {
            if (isChosen)
                ask(failure);
            else
                emit previewWanted(files, appends);
        } catch (...) {
            ask(failure);
        }
    };
    if (!mayInterrupt())
        return;
    if (appends)
        m_document.extend(files, options, onFailure);
    else
        m_document.open(files, options, onFailure);
    emit importStarted(files);
}

void Actions::openSampleAt(const std::filesystem::path& path)
{
    if (mayInterrupt())
        m_document.openSample(path, reportFailure(&m_window, tr("Open the sample")));
}

void Actions::importLabels(const ImportOptions& options)
{
    m_document.analyse(options, askFor(tr("Attach labels"), options,
                                       [this](const ImportOptions& answered) { importLabels(answered); }));
}

void Actions::attach(const ImportOptions& files)
{
    m_document.perform(
        [files](const Session& session, const WorkOptions& options, const Progress& progress) {
            session.add({.options = files, .seed = options.seed}, progress);
        },
        askFor(tr("Import"), files, [this](const ImportOptions& answered) { attach(answered); }));
}

/// A question may arrive after its project was closed, and the answer must not go to another.
WorkerQueue::FailureHandler Actions::askFor(const QString& heading, const ImportOptions& options,
                                            std::function<void(const ImportOptions&)> retry)
{
    return askOrReport(
        &m_window, heading, options,
        [this, retry = std::move(retry), path = m_document.path()](const ImportOptions& answered) {
            if (m_document.path() == path)
                retry(answered);
        });
}

bool Actions::mayInterrupt()
{
    return !m_document.work().isBusy() || !m_document.isOpen() ||
           QMessageBox::question(&m_window, tr("Open"),
                                 tr("Stop the work on this project, and read the other file? What has been "
                                    "found so far is kept."),
                                 QMessageBox::Open | QMessageBox::Cancel) == QMessageBox::Open;
}

QAction& Actions::report() const
{
    return m_exports->report();
}

std::optional<std::filesystem::path> Actions::askForFile(const QString& title, const QString& filter)
{
    const QString path = QFileDialog::getOpenFileName(
        &m_window, title, qt(m_document.path().parent_path().string()), filter + tr(";;All files (*)"));
    return path.isEmpty() ? std::nullopt : std::optional(pathOf(path));
}

void Actions::askForLogs(const QString& title, bool appends)
{
    const QString filter =
        appends ? tables(tr("Logs"))
                : tr("Logs, graphs and projects (*.lockstep *.npz *.pt *.mat *.graphml *.gexf *.content %1)")
                      .arg(tableEndings);
    const QStringList names = QFileDialog::getOpenFileNames(
        &m_window, title, qt(m_document.path().parent_path().string()), filter + tr(";;All files (*)"));
    Paths files(names.size());
    std::ranges::transform(names, files.begin(), pathOf);
    if (!files.empty())
        emit previewWanted(files, appends);
}

void Actions::askForCopies()
{
    const QStringList names = QFileDialog::getOpenFileNames(
        &m_window, tr("Merge other copies into this project"), qt(m_document.path().parent_path().string()),
        tr("Projects (*.lockstep)"));
    Paths copies(names.size());
    std::ranges::transform(names, copies.begin(), pathOf);
    const auto tell = [this](const Merged& merged) {
        const Teamwork teamwork(m_document.project().journal);
        const auto conflicts = std::ranges::count_if(
            teamwork.all(), [](const auto& one) { return !one.second.disputed.empty(); });
        auto* box = new QMessageBox(
            QMessageBox::Information, tr("Merged"),
            usersText(join(describeMerge(merged.decisions, merged.runs, static_cast<int>(conflicts),
                                         merged.missingFiles),
                           " ")) +
                (conflicts > 0 ? "\n\n" + tr("The queue's filter “Conflicts” lists them.") : ""),
            QMessageBox::Ok, &m_window);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    };
    if (!copies.empty())
        m_document.merge(copies, tell, reportFailure(&m_window, tr("Merge")));
}

void Actions::refresh()
{
    const bool isBusy = m_document.work().isBusy();
    m_stop->setEnabled(isBusy);
    m_close->setEnabled(m_document.isOpen());
    m_detachTable->setEnabled(m_document.hasLog() && !isBusy &&
                              !m_document.project().log().sides.tables().empty());

    for (QAction* action : additions())
        action->setEnabled(m_document.hasLog() && !isBusy);
    for (QAction* action : {m_analyse, m_importSplit, m_importScores, m_merge})
        action->setEnabled(m_document.isOpen() && !isBusy);
}

} // namespace lockstep
