#pragma once

#include "app/window/state/WorkerQueue.h"
#include "core/io/logs/LogReader.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace lockstep {

class Actions;
class Document;
class PreviewTable;
class ReadingChoices;

/// Shows the start of a log with the guessed roles, lets the user correct them, and imports it.
class ImportPane : public QWidget {
    Q_OBJECT

public:
    ImportPane(Document& document, Actions& actions);

    /// Whether it has files on show, or is reading them.
    bool isActive() const { return !m_files.empty(); }

signals:
    void activeChanged();
    /// The files are now in the open project.
    void imported();

private:
    void read(const Paths& files, bool appends, const ImportOptions& answers);
    void start(bool appends);
    void cancel();
    void setFiles(Paths files);
    void refresh();
    QString hint() const;

    Document& m_document;
    Actions& m_actions;
    WorkerQueue* m_worker;
    QLabel* m_title;
    QLabel* m_summary;
    ReadingChoices* m_choices;
    PreviewTable* m_table;
    QLabel* m_hint;
    QProgressBar* m_progress;
    QPushButton* m_attach; ///< for a file that looks like a side table of the open log
    QPushButton* m_append;
    QPushButton* m_create;
    Paths m_files;
    ImportOptions m_answers;
    std::optional<std::vector<std::string>> m_header; ///< once it is read
    QString m_doubt;
    bool m_appends = false; ///< which of the two buttons leads
    bool m_isSideTable = false;
    bool m_isImporting = false;
};

} // namespace lockstep
