#pragma once

#include "app/window/state/Subject.h"

#include <QAbstractListModel>

namespace lockstep {

/// The sellers, the rings or the reviewers, most suspicious first. The explained patterns follow the rings.
class QueueModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum class List { Sellers, Rings, Reviewers };

    using QAbstractListModel::QAbstractListModel;

    static List listOf(const Subject& subject);

    /// The casebook may be null.
    void show(std::shared_ptr<const Casebook> casebook, List list);
    Subject subjectAt(int row) const;
    /// Invalid if the subject is not in this list.
    QModelIndex indexOf(const Subject& subject) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    Kind kind() const { return m_list == List::Sellers ? Kind::Seller : Kind::Reviewer; }

    std::shared_ptr<const Casebook> m_casebook;
    List m_list = List::Sellers;
};

} // namespace lockstep
