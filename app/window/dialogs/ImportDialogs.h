#pragma once

#include "core/io/Columns.h"

#include <QDialog>

class QButtonGroup;
class QComboBox;

namespace lockstep {

/// Shows a log's first rows, and asks which column is which.
class ColumnsDialog : public QDialog {
    Q_OBJECT

public:
    ColumnsDialog(const UnknownColumns::Preview& preview, QWidget* parent);

    ColumnChoices choices() const;
    /// The positions of the columns to keep as evidence.
    std::vector<std::string> kept() const;

private:
    /// What keeps the choices from being used, if anything.
    QString obstacle() const;

    std::vector<QComboBox*> m_roles; ///< by column
};

/// Asks a reader's question.
class QuestionDialog : public QDialog {
    Q_OBJECT

public:
    QuestionDialog(const AmbiguousInput& question, QWidget* parent);

    std::string answer() const;

private:
    std::vector<AmbiguousInput::Answer> m_answers;
    QButtonGroup* m_buttons;
};

} // namespace lockstep
