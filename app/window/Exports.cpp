#include "app/window/Exports.h"

#include "app/common/QtText.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/dialogs/ReportDialog.h"
#include "core/analysis/tables/Tables.h"
#include "core/session/Opening.h"
#include "core/session/Outputs.h"
#include "views/FigureView.h"
#include "views/FileDialogs.h"
#include "views/WidgetPicture.h"

#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>

namespace lockstep {

Exports::Exports(Document& document, QMainWindow& window, QMenu& menu)
    : QObject(&window),
      m_document(document),
      m_window(window),
      m_report(menu.addAction(tr("&Report…"), QKeySequence("Ctrl+P"), this, &Exports::askForReport)),
      m_tables(menu.addMenu(tr("&Export Table")))
{
    setSaveGuard(requireReplaceable);
    // The tables come in groups, each of which starts with one of these.
    const std::map<std::string, QString> groups{{"sellers", tr("&Findings")},
                                                {"reviews", tr("&Reviews")},
                                                {"verdicts", tr("&Decisions")},
                                                {"history", tr("&Models")}};
    QMenu* group = m_tables;
    for (const std::string& name : tableNames()) {
        if (groups.contains(name))
            group = m_tables->addMenu(groups.at(name));
        group->addAction(qt(capitalised(name)).replace('-', ' ') + "…", this, [this, name] {
            askAndWrite(tr("Export table"), qt(name), {"csv", "parquet"},
                        [name, project = m_document.project(),
                         run = m_document.runInView()](const std::filesystem::path& path) {
                            writeTable(makeTable(project, name, isOfRuns(name) ? run : std::nullopt), path);
                        });
        });
    }
    menu.addAction(tr("&Screenshot…"), QKeySequence("Ctrl+Shift+S"), this, &Exports::askForScreenshot);
    m_saveCopy = menu.addAction(tr("Save a Co&py…"), this, [this] {
        askAndWrite(
            tr("Save a copy"), tr("%1 copy").arg(qt(m_document.path().stem().string())), {"lockstep"},
            [project = m_document.project()](const std::filesystem::path& path) { saveCopy(project, path); });
    });
    connect(&document, &Document::findingsChanged, this, &Exports::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &Exports::refresh);
    refresh();
}

void Exports::askForReport()
{
    const Workbench bench = m_document.bench();
    ReportDialog dialog(bench, m_document.subject(), &m_window);
    if (dialog.exec() == QDialog::Accepted)
        askAndWrite(tr("Save the report"), dialog.suggestedName(), {dialog.ending()},
                    [bench, options = dialog.options()](const std::filesystem::path& path) {
                        exportReport(makeReport(bench, options), path);
                    });
}

void Exports::writeReport(const ReportOptions& options, const QString& name)
{
    askAndWrite(options.isLetter ? tr("Save the letter") : tr("Save the report"), name, {"pdf", "html"},
                [bench = m_document.bench(), options](const std::filesystem::path& path) {
                    exportReport(makeReport(bench, options), path);
                });
}

void Exports::askForScreenshot()
{
    std::vector<Pictured> choices{pictureOf(*m_window.centralWidget(), tr("Whole window"))};
    for (QWidget* widget : m_window.centralWidget()->findChildren<QWidget*>()) {
        const auto* view = qobject_cast<const FigureView*>(widget);
        if (widget->isVisible() && view != nullptr && !view->figure()->caption().title.isEmpty())
            choices.push_back(view->picture());
        else if (widget->isVisible() && widget->property("isPictured").toBool())
            choices.push_back(pictureOf(*widget, widget->accessibleName()));
    }
    (new PictureDialog(std::move(choices), &m_window))->open();
}

void Exports::askAndWrite(const QString& title, const QString& name, const QStringList& endings,
                          const Write& write)
{
    const std::optional<std::filesystem::path> path = askWhereToSave(&m_window, title, name, endings);
    if (!path)
        return;
    m_window.statusBar()->showMessage(tr("Writing %1…").arg(qt(path->filename().string())), 6000);
    m_document.exports().enqueue(
        [this, write, file = *path, project = m_document.path()](const WorkerQueue::Job& job) {
            requireReplaceable(file, project);
            write(file);
            job.deliver([this, file] { announceWritten(&m_window, file); });
        },
        reportFailure(&m_window, tr("Nothing was written")));
}

void Exports::refresh()
{
    m_report->setEnabled(m_document.findingsIndex() || (m_document.isOpen() && !m_document.hasLog()));
    m_tables->setEnabled(m_document.isOpen());
    m_saveCopy->setEnabled(m_document.isOpen() && !m_document.work().isBusy());
}

} // namespace lockstep
