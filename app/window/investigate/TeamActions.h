#pragma once

#include "core/casework/Subject.h"

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace lockstep {

class Actions;
class CaseActions;
class Document;

/// What else an analyst does with the selection: assigning it, reviewing a colleague's verdict, an appeal,
/// files, and the verdict on a single review.
class TeamActions : public QObject {
    Q_OBJECT

public:
    TeamActions(Document& document, CaseActions& decisions, Actions& actions, QMainWindow& window);

    QAction& assign() const { return *m_assign; }
    QAction& confirm() const { return *m_confirm; }
    QAction& giveBack() const { return *m_return; }
    QAction& onReview(Status status) const { return *m_onReview.at(status); }
    QMenu& reviewMenu() const { return *m_reviewMenu; }
    QMenu& appealMenu() const { return *m_appealMenu; }
    QMenu& filesMenu() const { return *m_filesMenu; }

private:
    void addAppealActions(Actions& actions);
    void askForAssignee();
    void askWhyItGoesBack();
    void askForStage(Action stage, const QString& title);
    void showRestored();
    void askForFile();
    void offerFiles();
    void save(const Journal& journal, const Decision* attachment);
    void refresh();

    Document& m_document;
    CaseActions& m_decisions;
    QMainWindow& m_window;
    QAction* m_assign;
    QAction* m_confirm;
    QAction* m_return;
    QMenu* m_reviewMenu;
    QMenu* m_appealMenu;
    QMenu* m_filesMenu;
    QAction* m_attach;
    QAction* m_letter = nullptr;
    QAction* m_restored = nullptr;
    std::map<Status, QAction*> m_onReview;
    std::map<Action, QAction*> m_stages;
};

} // namespace lockstep
