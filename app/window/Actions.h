#pragma once

#include "app/window/state/WorkerQueue.h"
#include "core/io/ImportOptions.h"

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace lockstep {

class Document;
class Exports;

/// What the user can do to a project, with the menus that offer it and the dialogs that it takes.
class Actions : public QObject {
    Q_OBJECT

public:
    Actions(Document& document, QMainWindow& window);

    QAction& open() const { return *m_open; }
    QAction& openSample() const { return *m_openSample; }
    QAction& analyse() const { return *m_analyse; }
    QAction& stop() const { return *m_stop; }
    QAction& report() const;
    Exports& exports() const { return *m_exports; }
    // For the window and its workspaces to add to.
    QMenu& editMenu() const { return *m_editMenu; }
    QMenu& viewMenu() const { return *m_viewMenu; }
    QMenu& caseMenu() const { return *m_caseMenu; }
    QMenu& analysisMenu() const { return *m_analysisMenu; }

    /// Those that add reviews, a catalogue, a side table and labels.
    QList<QAction*> additions() const
    {
        return {m_addReviews, m_importCatalog, m_attachTable, m_importLabels};
    }

    /// A log is imported at once, unless its columns are not known.
    void openPath(const std::filesystem::path& path, const ImportOptions& options = {});
    /// As a new project, or into the open one.
    void importFiles(const Paths& files, const ImportOptions& options, bool appends);
    void openSampleAt(const std::filesystem::path& path);
    void importLabels(const ImportOptions& options);
    /// A split, or scores.
    void attach(const ImportOptions& files);

signals:
    /// Of files that the user chose, which may turn out to be a project or a graph.
    void previewWanted(const lockstep::Paths& files, bool appends);
    void importStarted(const lockstep::Paths& files);

private:
    void addFileMenu();
    void addImports(QMenu& menu);
    void addRecentMenu(QMenu& parent);
    void addHelpMenu();
    WorkerQueue::FailureHandler askFor(const QString& heading, const ImportOptions& options,
                                       std::function<void(const ImportOptions&)> retry);
    bool mayInterrupt();
    std::optional<std::filesystem::path> askForFile(const QString& title, const QString& filter);
    void askForLogs(const QString& title, bool appends);
    void askForCopies();
    void refresh();

    Document& m_document;
    QMainWindow& m_window;
    QAction* m_open = nullptr;
    QAction* m_openSample = nullptr;
    QAction* m_addReviews = nullptr;
    QAction* m_importCatalog = nullptr;
    QAction* m_attachTable = nullptr;
    QMenu* m_detachTable = nullptr;
    QAction* m_merge = nullptr;
    QAction* m_importLabels = nullptr;
    QAction* m_importSplit = nullptr;
    QAction* m_importScores = nullptr;
    QAction* m_close = nullptr;
    QAction* m_analyse = nullptr;
    QAction* m_stop = nullptr;
    Exports* m_exports = nullptr;
    QMenu* m_editMenu = nullptr;
    QMenu* m_viewMenu = nullptr;
    QMenu* m_caseMenu = nullptr;
    QMenu* m_analysisMenu = nullptr;
};

} // namespace lockstep
