#pragma once

#include "core/casework/Subject.h"

#include <QObject>

class QAction;
class QMainWindow;
class QMenu;

namespace lockstep {

class CaseActions;
class Document;

/// Starting a case of one's own, and changing what is in it.
class OwnCaseActions : public QObject {
    Q_OBJECT

public:
    OwnCaseActions(Document& document, CaseActions& decisions, QMainWindow& window);

    /// It has all of these actions.
    QMenu& menu() const { return *m_menu; }

private:
    /// What could go into a case now, each with a title that says what it is: the marked accounts, the review
    /// that is being read, and the subject.
    std::vector<Shortlist> candidates() const;
    void askForNewCase();
    void askForTitle();
    void offerCases();
    void include(const ShortlistPointer& ownCase, const Shortlist& members, bool areIncluded);
    void refresh();

    Document& m_document;
    CaseActions& m_decisions;
    QMainWindow& m_window;
    QMenu* m_menu;
    QAction* m_new;
    QAction* m_rename;
    QAction* m_takeOut;
};

} // namespace lockstep
