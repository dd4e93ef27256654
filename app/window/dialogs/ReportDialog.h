#pragma once

#include "app/reports/Reports.h"

#include <QDialog>

class QCheckBox;
class QComboBox;

namespace lockstep {

/// Asks what a report should be about.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    ReportDialog(const Workbench& bench, const Subject& subject, QWidget* parent);

    ReportOptions options() const;
    /// For the file, which names nobody if the report does not.
    QString suggestedName() const;
    /// "pdf" or "html".
    QString ending() const;

private:
    std::vector<ReportOptions> m_choices;
    QComboBox* m_about;
    QComboBox* m_format;
    QCheckBox* m_pseudonyms;
};

} // namespace lockstep
