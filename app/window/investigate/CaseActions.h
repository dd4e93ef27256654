#pragma once

#include "core/casework/Subject.h"
#include "core/session/Conflict.h"
#include "core/session/Session.h"

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace lockstep {

class CaseFeed;
class Document;

/// What an analyst can decide about the selection: verdicts, corrections, undo and redo,
/// and learning from them.
class CaseActions : public QObject {
    Q_OBJECT

public:
    CaseActions(Document& document, const CaseFeed& feed, QMainWindow& window);

    QAction& verdict(Status status) const { return *m_verdicts.at(static_cast<std::size_t>(status)); }
    QAction& undo() const { return *m_undo; }
    QAction& redo() const { return *m_redo; }
    QAction& learn() const { return *m_learn; }
    QAction& history() const { return *m_history; }
    QAction& keep() const { return *m_keep; }
    QMenu& corrections() const { return *m_corrections; }

    /// The note that goes with the next decision on the subject. It waits while other subjects are looked at.
    QString note() const;
    void setNote(const QString& note);
    /// Records it by itself.
    void addNote();
    /// While it is off, single keys do nothing, since the case that they would act on is out of sight.
    void setCaseVisible(bool isVisible);

    bool hasCase() const;

    /// Records the decision that `make` returns, with the note unless it has its own. That runs later and on
    /// another thread, with what the analyst has seen: by default the findings on show.
    void decide(const std::function<Decision(const Workbench&)>& make, std::optional<Workbench> seen = {});

signals:
    void noteChanged();
    /// Whatever decides which actions are possible may have changed.
    void refreshed();
    void recorded(const lockstep::Decision& decision);

private:
    void keepDrafts();
    void returnToUndone(const Decision& undo);
    void addCorrections();
    void judge(Status status);
    void showRankChanges(const RankChanges& changes);
    /// The marked ones, or else those that the subject is or lists.
    std::vector<int> accounts() const;
    void offerMerges();
    using Record = std::function<ProjectState(const Session&, const std::string& analyst)>;
    using Then = std::function<void(const Decision&)>;
    void record(const Record& store, const Then& then = {});
    void askToOverrule(const Conflict& conflict, const Then& then);
    void refresh();

    Document& m_document;
    const CaseFeed& m_feed;
    QMainWindow& m_window;
    std::array<QAction*, 4> m_verdicts{};
    QAction* m_undo;
    QAction* m_redo;
    QAction* m_learn;
    QAction* m_history;
    QMenu* m_corrections;
    QMenu* m_merges = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_split = nullptr;
    QAction* m_keep = nullptr;
    QAction* m_test = nullptr;
    QAction* m_allow = nullptr;
    QAction* m_disallow = nullptr;
    std::map<std::string, QString> m_notes; ///< by the subject's key
    bool m_isCaseVisible = false;
};

} // namespace lockstep
