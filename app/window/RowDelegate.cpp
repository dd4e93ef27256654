#include "app/window/RowDelegate.h"

#include "views/FigureView.h"

#include <QListView>
#include <QPainter>

namespace lockstep {

bool Row::answers(int role)
{
    return role == Qt::DisplayRole || role == Qt::ToolTipRole || role == Qt::AccessibleDescriptionRole ||
           role == Qt::UserRole;
}

QVariant Row::data(int role) const
{
    if (role == Qt::UserRole)
        return QVariant::fromValue(*this);
    if (role == Qt::ToolTipRole)
        return plainTooltip({name, detail});
    return role == Qt::DisplayRole ? name : QStringList{detail, figure, tag}.join(' ').trimmed();
}

QListView* RowDelegate::makeList(QAbstractItemModel* model, const QString& name)
{
    auto* list = new QListView;
    list->setModel(model);
    list->setItemDelegate(new RowDelegate(list));
    list->setAccessibleName(name);
    list->setUniformItemSizes(true);
    list->setMouseTracking(true);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme& theme = Theme::current();
    const auto row = index.data(Qt::UserRole).value<Row>();
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, theme.accentWash);
        painter->fillRect(option.rect.adjusted(0, 0, 3 - option.rect.width(), 0), theme.accent);
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
        painter->fillRect(option.rect, theme.grid);
    }
    if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        painter->setPen(theme.accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }

    const auto write = [&](const QRect& box, const QString& text, const QColor& colour, const QFont& font,
                           Qt::Alignment alignment) {
        const QFontMetrics metrics(font);
        painter->setFont(font);
        painter->setPen(colour);
        painter->drawText(box, static_cast<int>(alignment | Qt::AlignVCenter),
                          metrics.elidedText(text, Qt::ElideMiddle, box.width()));
        return text.isEmpty() ? 0 : metrics.horizontalAdvance(text) + 8;
    };
    const QFont small = Theme::font(Theme::smallText);
    QRect upper(option.rect.left() + 12, option.rect.top() + 6, option.rect.width() - 24, 17);
    if (!row.number.isEmpty())
        upper.adjust(std::max(26, write(upper, row.number, theme.faintText, small, Qt::AlignLeft)), 0, 0, 0);
    QRect lower = upper.translated(0, 16);
    if (!row.figure.isEmpty())
        upper.adjust(0, 0, -std::max(24, write(upper, row.figure, theme.faintText, small, Qt::AlignRight)),
                     0);
    if (row.bar) {
        constexpr double length = 40;
        const QRectF track(upper.right() - length, upper.center().y() - 1, length, 5);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(withAlpha(theme.ordinary, 0.3));
        painter->drawRoundedRect(track, 2.5, 2.5);
        painter->setBrush(theme.colour(row.ink));
        painter->drawRoundedRect(QRectF(track.topLeft(), QSizeF(std::max(*row.bar * length, 3.0), 5)), 2.5,
                                 2.5);
        upper.setRight(qRound(track.left()) - 8);
    }
    write(upper, row.name, theme.text, Theme::font(Theme::bodyText, true), Qt::AlignLeft);
    lower.adjust(
        0, 0,
        -write(lower, row.tag, theme.colour(row.tagInk), Theme::font(Theme::smallText, true), Qt::AlignRight),
        0);
    write(lower, row.detail, theme.faintText, small, Qt::AlignLeft);
    painter->restore();
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const
{
    return {180, rowHeight};
}

} // namespace lockstep
