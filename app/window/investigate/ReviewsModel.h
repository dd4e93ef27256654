#pragma once

#include "app/window/investigate/Case.h"

#include <QAbstractTableModel>

class QFontMetrics;

namespace lockstep {

/// A case's reviews, with the columns that the log has.
class ReviewsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The case may be null. Returns whether the rows differ from those before; if not,
    /// they keep their order.
    bool show(std::shared_ptr<const Case> shown);
    /// The reviews of these accounts, which are sorted, stand out.
    void setMarked(std::vector<int> accounts);

    int reviewAt(int row) const { return m_reviews[row].index; }
    int accountAt(int row) const;
    /// For a cell with a text or a kept value.
    std::optional<Pivot> pivotAt(const QModelIndex& index) const;
    /// Where a cell leads: to whatever it names, or else to the review's other party.
    Subject subjectAt(const QModelIndex& index) const;
    /// Going by a sample of the rows.
    int widthOf(int column, const QFontMetrics& metrics) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    enum class Field { Date, Rating, Reviewer, Product, Seller, Ring, Verdict, Repeats, Text, Extra };
    struct Column {
        Field field = Field::Date;
        int extra = 0;
    };

    const ReviewLog& log() const { return m_case->bench.log(); }
    void chooseColumns();
    Status statusOf(const CaseFile::Review& review) const;
    QString textOf(const CaseFile::Review& review, Column column) const;
    QVariant colourOf(const CaseFile::Review& review, Field field) const;
    double sortKeyOf(const CaseFile::Review& review, Column column) const;

    std::shared_ptr<const Case> m_case;
    std::vector<CaseFile::Review> m_reviews;
    std::vector<Column> m_columns;
    std::vector<int> m_marked;
};

} // namespace lockstep
