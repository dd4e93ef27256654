#pragma once

#include "core/casework/RankChanges.h"

#include <QDialog>

namespace lockstep {

class Document;

/// This dialog lists the sellers and reviewers whose scores moved most after learning from the verdicts. It
/// stays open while the user looks into them.
class RankChangesDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes, as it does with the project or when the next one is made.
    RankChangesDialog(Document& document, const RankChanges& changes, QWidget* parent);
};

} // namespace lockstep
