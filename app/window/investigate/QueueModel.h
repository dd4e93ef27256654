#pragma once

#include "app/window/RowDelegate.h"
#include "core/casework/Queue.h"

#include <QAbstractListModel>

namespace lockstep {

/// How a list shows one of the team's cases, of whatever kind.
Row caseRow(const FindingsIndex& findings, const Subject& subject);

/// A queue's rows, each made only when it is shown.
class QueueModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// It may be null. One with the same rows leaves a view where it is.
    void show(std::shared_ptr<const Queue> queue);
    const std::shared_ptr<const Queue>& queue() const { return m_queue; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::shared_ptr<const Queue> m_queue;
};

} // namespace lockstep
