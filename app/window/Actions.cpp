#include "app/window/Actions.h"

#include "app/Places.h"
#include "app/QtText.h"
#include "app/window/Exports.h"
#include "app/window/Preferences.h"
#include "app/window/dialogs/Failures.h"
#include "views/FileDialogs.h"

#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace lockstep {

Actions::Actions(Document& document, QMainWindow& window)
    : QObject(&window), m_document(document), m_window(window)
{
    addFileMenu();
    m_editMenu = window.menuBar()->addMenu(tr("&Edit"));
    m_editMenu->addSeparator();
    m_editMenu->addAction(tr("Your &Name…"), this, &Actions::askForName);
    m_viewMenu = window.menuBar()->addMenu(tr("&View"));
    m_caseMenu = window.menuBar()->addMenu(tr("&Case"));

    m_analysisMenu = window.menuBar()->addMenu(tr("&Analysis"));
    m_analyse = m_analysisMenu->addAction(tr("&Analyse"), QKeySequence(Qt::Key_F5), this, [this] {
        m_document.analyse({}, reportFailure(&m_window, tr("Analyse")));
    });
    m_stop = m_analysisMenu->addAction(tr("&Stop"), QKeySequence("Ctrl+."), &document.work(), &Lane::stop);
    m_analysisMenu->addSeparator();
    addDeviceMenu(*m_analysisMenu);

    window.menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Lockstep"), this, [this] {
        QMessageBox::about(
            &m_window, tr("About"),
            tr("Lockstep %1\n\nFinds sellers who buy reviews, and the accounts that write them.")
                .arg(QApplication::applicationVersion()));
    });

    connect(&document, &Document::findingsChanged, this, &Actions::refresh);
    connect(&document.work(), &Lane::busyChanged, this, &Actions::refresh);
    refresh();
}

void Actions::addFileMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&File"));
    m_open = menu->addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
        if (const auto path = askForFile(
                tr("Open a review log, a graph or a project"),
                tr("Logs, graphs and projects (*.csv *.tsv *.txt *.npz *.mat *.zip *.content *.lockstep)")))
            openPath(*path);
    });
    menu->addAction(tr("Open &with Columns…"), this, [this] {
        if (const auto path =
                askForFile(tr("Open a review log, and choose its columns"), tr("Logs (*.csv *.tsv *.txt)")))
            openPath(*path, {.askForColumns = true});
    });
    menu->addAction(tr("Open Node and Edge &Tables…"), this, [this] {
        const QString tables = tr("Tables (*.csv *.tsv *.txt *.parquet)");
        if (const auto nodes = askForFile(tr("The nodes: an id, features and perhaps a label"), tables))
            if (const auto edges = askForFile(tr("The edges: two ids per row"), tables))
                openPath(*nodes, {.edges = *edges});
    });
    m_openSample = menu->addAction(tr("Open the Sa&mple"), this,
                                   [this] { openSampleAt(samplePath(m_document.options().seed)); });
    m_importLabels = menu->addAction(tr("Import &Labels…"), QKeySequence("Ctrl+L"), this, [this] {
        if (const auto path = askForFile(tr("Import labels"), tr("Ids with labels (*.csv *.tsv *.txt)")))
            importLabels({.labels = *path});
    });
    m_importSplit = menu->addAction(tr("Import a Spl&it…"), this, [this] {
        if (const auto path =
                askForFile(tr("Import a split"), tr("Ids with their parts (*.csv *.tsv *.txt *.parquet)")))
            attach({.split = *path});
    });
    m_importScores = menu->addAction(tr("Import Sc&ores as a Run…"), this, [this] {
        if (const auto path = askForFile(tr("Import another tool's scores"),
                                         tr("Ids with scores (*.csv *.tsv *.txt *.parquet)")))
            attach({.scores = *path});
    });
    menu->addSeparator();
    m_exports = new Exports(m_document, m_window, *menu);
    menu->addSeparator();
    m_close = menu->addAction(tr("&Close Project"), QKeySequence("Ctrl+W"), &m_document, &Document::close);
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &m_window, &QWidget::close);
}

void Actions::addDeviceMenu(QMenu& parent)
{
    m_deviceMenu = parent.addMenu(tr("&Train On"));
    auto* group = new QActionGroup(this);
    for (const auto& [device, name] :
         {std::pair{"auto", tr("&GPU If There Is One")}, {"cpu", tr("&CPU")}, {"cuda", tr("GPU &Only")}}) {
        QAction* action = m_deviceMenu->addAction(name, this, [this, choice = std::string(device)] {
            try {
                m_document.setDevice(choice);
            } catch (const InputError& error) {
                showError(&m_window, tr("Train on the GPU"), error.what());
            }
            refresh();
        });
        action->setObjectName(device);
        action->setCheckable(true);
        group->addAction(action);
    }
}

void Actions::openPath(const std::filesystem::path& path, const ImportOptions& options)
{
    if (mayInterrupt())
        m_document.open(
            path, options,
            askOrReport(&m_window, tr("Open"), options,
                        [this, path](const ImportOptions& answered) { openPath(path, answered); }));
}

void Actions::openSampleAt(const std::filesystem::path& path)
{
    if (mayInterrupt())
        m_document.openSample(path, reportFailure(&m_window, tr("Open the sample")));
}

void Actions::importLabels(const ImportOptions& options)
{
    m_document.analyse(options,
                       askOrReport(&m_window, tr("Import labels"), options,
                                   [this](const ImportOptions& answered) { importLabels(answered); }));
}

void Actions::attach(const ImportOptions& files)
{
    m_document.perform(
        [files](const OpenProject& project, const WorkOptions& options, const Progress& progress) {
            attachAndSave(project, files, options, progress);
        },
        askOrReport(&m_window, tr("Import"), files,
                    [this](const ImportOptions& answered) { attach(answered); }));
}

bool Actions::mayInterrupt()
{
    return !m_document.work().isBusy() || !m_document.isOpen() ||
           QMessageBox::question(&m_window, tr("Open"),
                                 tr("Stop the work on this project, and open the other file? What has been "
                                    "found so far is kept."),
                                 QMessageBox::Open | QMessageBox::Cancel) == QMessageBox::Open;
}

QAction& Actions::report() const
{
    return m_exports->report();
}

void Actions::askForName()
{
    bool isGiven = false;
    const QString name =
        QInputDialog::getText(&m_window, tr("Your name"), tr("Sign my verdicts and corrections as:"),
                              QLineEdit::Normal, analystName(), &isGiven);
    if (isGiven)
        setAnalystName(name);
}

std::optional<std::filesystem::path> Actions::askForFile(const QString& title, const QString& filter)
{
    const QString path = QFileDialog::getOpenFileName(
        &m_window, title, qt(m_document.path().parent_path().string()), filter + tr(";;All files (*)"));
    return path.isEmpty() ? std::nullopt : std::optional(pathOf(path));
}

void Actions::refresh()
{
    const bool isBusy = m_document.work().isBusy();
    m_stop->setEnabled(isBusy);
    m_deviceMenu->setEnabled(!isBusy);
    m_deviceMenu->findChild<QAction*>(qt(m_document.options().device))->setChecked(true);
    m_close->setEnabled(m_document.isOpen());

    m_importLabels->setEnabled(m_document.hasLog() && !isBusy);
    for (QAction* action : {m_analyse, m_importSplit, m_importScores})
        action->setEnabled(m_document.isOpen() && !isBusy);
}

} // namespace lockstep
