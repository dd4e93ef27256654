#pragma once

// This file paints the two-line entries of the window's lists, such as the queue and the runs.

#include "views/Theme.h"

#include <QStyledItemDelegate>

#include <optional>

class QListView;

namespace lockstep {

/// An entry of a list, on two lines. Any part but the name may be left out.
struct Row {
    QString number;
    QString name;
    QString detail;
    QString figure;
    std::optional<double> bar; ///< from 0 to 1
    Ink ink;
    QString tag; ///< a word in colour, after the detail
    Ink tagInk;

    /// For a model's data(): whether a row has something for this role, and what.
    static bool answers(int role);
    QVariant data(int role) const;
};

/// Paints the Row that a model gives for Qt::UserRole.
class RowDelegate : public QStyledItemDelegate {
public:
    static constexpr int rowHeight = 44;

    using QStyledItemDelegate::QStyledItemDelegate;

    /// A list that paints its rows this way.
    static QListView* makeList(QAbstractItemModel* model, const QString& name);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace lockstep
