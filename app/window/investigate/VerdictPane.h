#pragma once

#include "core/project/Journal.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QLayout;
class QMenu;
class QPushButton;

namespace lockstep {

class CaseActions;
class Document;
class TeamActions;

/// The selection's verdict, with a note for the next one, and how it stands in the team.
class VerdictPane : public QWidget {
    Q_OBJECT

public:
    VerdictPane(Document& document, CaseActions& actions, TeamActions& team, QMenu& ownCases);

    void writeNote();

signals:
    /// The keyboard can go back to where single keys work.
    void noteFinished();

private:
    QLayout* makeTeamRow(TeamActions& team, QMenu& ownCases);
    void refresh();

    Document& m_document;
    CaseActions& m_actions;
    QLabel* m_heading;
    QLabel* m_signature;
    QLabel* m_team;
    QLabel* m_lastNote;
    QLineEdit* m_note;
    QPushButton* m_files = nullptr;
    QPushButton* m_appeal = nullptr;
    std::map<Status, QPushButton*> m_buttons;
};

} // namespace lockstep
