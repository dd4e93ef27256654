#pragma once

#include "core/io/logs/LogReader.h"

#include <QWidget>

class QCheckBox;
class QDateEdit;
class QLineEdit;

namespace lockstep {

/// The row above a log's preview, with what the columns alone cannot say of how to read it.
class ReadingChoices : public QWidget {
    Q_OBJECT

public:
    ReadingChoices();

    /// Shows those that apply to a file which was previewed with these options.
    void offer(const LogPreview& preview, const ImportOptions& options);
    ImportOptions withChoices(ImportOptions options) const;

signals:
    /// The file has to be read again.
    void changed();

private:
    QLineEdit* m_delimiter;
    QCheckBox* m_fromName;
    QDateEdit* m_exported;
    QWidget* m_delimiterPart;
    QWidget* m_exportedPart;
};

} // namespace lockstep
