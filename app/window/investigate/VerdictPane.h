#pragma once

#include "core/project/Journal.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace lockstep {

class CaseActions;
class Document;

/// The selection's verdict, with a note for the next one.
class VerdictPane : public QWidget {
    Q_OBJECT

public:
    VerdictPane(Document& document, CaseActions& actions);

    void writeNote();

signals:
    /// The keyboard can go back to where single keys work.
    void noteFinished();

private:
    void refresh();

    Document& m_document;
    CaseActions& m_actions;
    QLabel* m_heading;
    QLabel* m_signature;
    QLabel* m_lastNote;
    QLineEdit* m_note;
    std::map<Status, QPushButton*> m_buttons;
};

} // namespace lockstep
