#pragma once

#include "core/casework/Subject.h"

#include <QDialog>

class QPlainTextEdit;
class QTreeWidget;

namespace lockstep {

/// The decisions on one subject or on all, newest first, each with the evidence as it stood.
class HistoryDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    HistoryDialog(std::shared_ptr<const FindingsIndex> findings, Subject subject, QWidget* parent);

private:
    void list(bool showsAll);
    void showEvidence(int index);

    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    Subject m_subject;
    bool m_showsAll = false;
    QTreeWidget* m_list;
    QPlainTextEdit* m_evidence;
};

} // namespace lockstep
