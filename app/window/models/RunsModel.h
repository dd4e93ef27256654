#pragma once

#include "core/project/Run.h"

#include <QAbstractListModel>

namespace lockstep {

/// A first row for the current analysis as a whole, then a row per run.
class RunsModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Adds and removes rows at the end, so that a view keeps its place during training.
    void setRuns(std::vector<std::shared_ptr<const Run>> runs, const std::vector<const Run*>& current,
                 bool isOfLog);
    std::vector<int> ids() const;
    /// Null for the first row.
    const Run* runAt(int row) const { return row > 0 ? m_runs[row - 1].get() : nullptr; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<std::shared_ptr<const Run>> m_runs;
    std::vector<int> m_markedIds; ///< the current analysis's, where there are other runs too
    QString m_currentModels;
    bool m_isOfLog = true;
};

} // namespace lockstep
