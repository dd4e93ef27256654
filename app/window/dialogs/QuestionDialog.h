#pragma once

#include "core/base/Error.h"

#include <QDialog>

class QButtonGroup;

namespace lockstep {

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
