#pragma once

#include "core/casework/RankChanges.h"

#include <QDialog>

namespace lockstep {

class Document;

/// What learning from the verdicts moved. It stays open while its rows are looked into.
class RankChangesDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes, as it does with the project or when the next one is made.
    RankChangesDialog(Document& document, const RankChanges& changes, QWidget* parent);
};

} // namespace lockstep
