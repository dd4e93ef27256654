#pragma once

#include "core/base/Error.h"

#include <QDialog>

class QButtonGroup;

namespace lockstep {

/// This dialog asks the user how to read a file that is ambiguous, as when the day or the month may come
/// first in its dates.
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
