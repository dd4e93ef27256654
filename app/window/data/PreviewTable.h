#pragma once

#include "core/io/logs/LogReader.h"

#include <QTableWidget>

class QComboBox;

namespace lockstep {

/// A log's first rows, under a list for each column that says what it holds.
class PreviewTable : public QTableWidget {
    Q_OBJECT

public:
    PreviewTable();

    void showPreview(const LogPreview& preview);
    /// The options, with the columns as they are chosen.
    ImportOptions withChoices(ImportOptions options) const;
    /// What keeps the choices from being used, if anything.
    QString obstacle() const;
    bool hasChosen(Role role) const;

signals:
    void choicesChanged();

private:
    void shadeColumn(int column);

    std::vector<QComboBox*> m_uses;     ///< by column
    std::vector<std::string> m_choices; ///< what the options call each column
};

} // namespace lockstep
