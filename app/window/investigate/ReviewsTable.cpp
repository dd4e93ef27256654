#include "app/window/investigate/ReviewsTable.h"

#include "app/window/Widgets.h"
#include "app/window/investigate/CaseFeed.h"
#include "app/window/investigate/ReviewsModel.h"
#include "app/window/state/Document.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace lockstep {

namespace {

/// Indents its text. A style sheet could too, but would then ignore the model's backgrounds.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem indented = option;
        indented.rect.adjust(7, 0, 0, 0);
        indented.state.setFlag(QStyle::State_Selected, false);
        if (index.data(Qt::BackgroundRole).isValid())
            painter->fillRect(option.rect, Theme::current().accentWash);
        QStyledItemDelegate::paint(painter, indented, index);
    }
};

} // namespace

ReviewsTable::ReviewsTable(Document& document, const CaseFeed& feed)
    : m_document(document), m_feed(feed), m_reviews(new ReviewsModel(this))
{
    setModel(m_reviews);
    setItemDelegate(new CellDelegate(this));
    setObjectName("reviews");
    setProperty("isPictured", true);
    setAccessibleName(tr("Reviews"));
    setAccessibleDescription(tr("Select reviews to mark their accounts. Press Enter on one to go to its "
                                "reviewer, product, seller or ring, or to all who share its value or text."));
    styleAsList(*this, 23);
    setSelectionMode(ExtendedSelection);
    setSortingEnabled(true);

    connect(&feed, &CaseFeed::changed, this, &ReviewsTable::showCase);
    connect(&document.selection(), &Selection::marksChanged, this, &ReviewsTable::showMarks);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_isFollowing)
            return;
        const QItemSelection rows = selectionModel()->selection();
        m_document.selection().mark(selectedAccounts());
        m_document.selection().read(rows.size() == 1 && rows.front().height() == 1
                                        ? std::optional(m_reviews->reviewAt(rows.front().top()))
                                        : std::nullopt);
    });
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const std::optional<Pivot> pivot = m_reviews->pivotAt(index))
            emit m_document.pivotWanted(*pivot);
        else
            m_document.selection().select(carriedOver(m_reviews->subjectAt(index),
                                                      *m_feed.shown()->bench.findingsIndex(),
                                                      *m_document.findingsIndex()));
    });
}

void ReviewsTable::startReading()
{
    setFocus(Qt::ShortcutFocusReason);
    if (!selectionModel()->hasSelection())
        selectRow(0);
}

std::vector<int> ReviewsTable::selectedAccounts() const
{
    std::vector<int> accounts;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            accounts.push_back(m_reviews->accountAt(row));
    sortUnique(accounts);
    return accounts;
}

void ReviewsTable::showCase()
{
    const QScopedValueRollback following(m_isFollowing, true);
    if (m_reviews->show(m_feed.shown())) {
        horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        scrollToTop();
        for (int column = 0; column < m_reviews->columnCount(); ++column)
            setColumnWidth(column, m_reviews->widthOf(column, fontMetrics()));
    }
    showMarks();
}

void ReviewsTable::showMarks()
{
    const QScopedValueRollback following(m_isFollowing, true);
    m_reviews->setMarked(m_document.selection().marked());
    if (selectedAccounts() != m_document.selection().marked())
        clearSelection();
}

} // namespace lockstep
