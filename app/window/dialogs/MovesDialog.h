#pragma once

#include "core/casework/Moves.h"

#include <QDialog>

namespace lockstep {

class Document;

/// What learning from the verdicts moved. It stays open while its rows are looked into.
class MovesDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes, as it does with the project or when the next one is made.
    MovesDialog(Document& document, const Moves& moves, QWidget* parent);
};

} // namespace lockstep
