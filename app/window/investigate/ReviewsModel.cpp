#include "app/window/investigate/ReviewsModel.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/EntityLooks.h"
#include "core/wording/DateWords.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/SubjectWords.h"
#include "views/FigureView.h"

#include <QFontMetrics>

#include <cmath>

namespace lockstep {

bool ReviewsModel::show(std::shared_ptr<const Case> shown)
{
    if (shown && m_case && shown->subject == m_case->subject && &shown->bench.log() == &log() &&
        shown->evidence.reviews == m_case->evidence.reviews) {
        m_case = std::move(shown);
        if (const auto place = std::ranges::lower_bound(m_columns, Field::Verdict, {}, &Column::field);
            (place == m_columns.end() || place->field != Field::Verdict) &&
            std::ranges::any_of(m_reviews,
                                [this](const auto& review) { return statusOf(review) != Status::Open; })) {
            const auto column = static_cast<int>(place - m_columns.begin());
            beginInsertColumns({}, column, column);
            m_columns.insert(place, {Field::Verdict});
            endInsertColumns();
        }
        return false;
    }
    beginResetModel();
    m_case = std::move(shown);
    m_reviews.clear();
    m_columns.clear();
    if (m_case) {
        m_reviews = m_case->evidence.reviews;
        chooseColumns();
    }
    endResetModel();
    return true;
}

void ReviewsModel::chooseColumns()
{
    const auto* entity = std::get_if<Entity>(&m_case->subject);
    const auto isOf = [&](Kind kind) { return entity != nullptr && entity->kind == kind; };
    const bool isOfProduct = std::holds_alternative<ProductIndex>(m_case->subject);
    const bool isOfRing = std::holds_alternative<RingIndex>(m_case->subject);
    for (const auto& [field, isShown] :
         {std::pair{Field::Date, log().hasDates()},
          {Field::Rating, log().hasRatings()},
          {Field::Reviewer, !isOf(Kind::Reviewer)},
          {Field::Product, !isOfProduct && (log().hasSellers || !isOf(Kind::Seller))},
          {Field::Seller, log().hasSellers && !isOfProduct && !isOf(Kind::Seller)},
          {Field::Ring,
           !isOfRing &&
               std::ranges::any_of(m_reviews, [](const auto& review) { return review.ring.has_value(); })},
          {Field::Verdict,
           std::ranges::any_of(m_reviews,
                               [this](const auto& review) { return statusOf(review) != Status::Open; })},
          {Field::Repeats, std::ranges::any_of(m_reviews, &CaseFile::Review::textGroup)},
          {Field::Text, !log().text.empty()}})
        if (isShown)
            m_columns.push_back({field});
    for (int extra = 0; extra < countOf(log().keptColumns); ++extra)
        m_columns.push_back({Field::Extra, extra});
}

void ReviewsModel::setMarked(std::vector<int> accounts)
{
    m_marked = std::move(accounts);
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::BackgroundRole});
}

int ReviewsModel::accountAt(int row) const
{
    return log().reviewer[m_reviews[row].index];
}

Status ReviewsModel::statusOf(const CaseFile::Review& review) const
{
    const std::map<int, Verdict>& verdicts = m_case->bench.findingsIndex()->reviewVerdicts();
    return verdicts.contains(review.index) ? verdicts.at(review.index).decision->status : Status::Open;
}

std::optional<Pivot> ReviewsModel::pivotAt(const QModelIndex& index) const
{
    const int review = reviewAt(index.row());
    const auto [field, extra] = m_columns[index.column()];
    Pivot pivot;
    if (field == Field::Text || field == Field::Repeats)
        pivot = {Pivot::text, log().text[review]};
    else if (field == Field::Extra)
        pivot = {log().keptColumns[extra].name, log().keptColumns[extra].valueOf(review)};
    return pivot.value.empty() ? std::nullopt : std::optional(pivot);
}

Subject ReviewsModel::subjectAt(const QModelIndex& index) const
{
    const CaseFile::Review& review = m_reviews[index.row()];
    const Field field = m_columns[index.column()].field;
    if (field == Field::Ring && review.ring)
        return RingIndex{*review.ring};
    if (field == Field::Product && log().hasSellers)
        return ProductIndex{log().product[review.index]};
    const bool toSeller = field == Field::Seller || field == Field::Product ||
                          std::ranges::count(m_columns, Field::Reviewer, &Column::field) == 0;
    const Kind kind = toSeller ? Kind::Seller : Kind::Reviewer;
    return Entity{kind, log().column(kind)[review.index]};
}

int ReviewsModel::widthOf(int column, const QFontMetrics& metrics) const
{
    constexpr int sampled = 12;
    constexpr int padding = 18;
    if (m_columns[column].field == Field::Text)
        return 280;
    int width = metrics.horizontalAdvance(headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
    if (m_columns[column].field == Field::Date)
        width = metrics.horizontalAdvance("28 May 2000");
    for (int row = 0; row < rowCount(); row += std::max(rowCount() / sampled, 1))
        width = std::max(width, metrics.horizontalAdvance(textOf(m_reviews[row], m_columns[column])));
    return std::min(width + padding, 170);
}

int ReviewsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : countOf(m_reviews);
}

int ReviewsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : countOf(m_columns);
}

QString ReviewsModel::textOf(const CaseFile::Review& review, Column column) const
{
    switch (column.field) {
    case Field::Date:
        return qt(dateOfReview(log(), review.index));
    case Field::Rating: {
        const float rating = log().rating[review.index];
        const int stars = log().wholeStars(review.index);
        if (log().scale.isFiveStars() && rating == static_cast<float>(stars))
            return QString(stars, u'★') + QString(5 - stars, u'☆');
        return std::isnan(rating) ? QString() : QString::number(rating);
    }
    case Field::Reviewer:
        return usersText(log().nameOf({Kind::Reviewer, log().reviewer[review.index]}));
    case Field::Product:
        return usersText(log().productName(log().product[review.index]));
    case Field::Seller:
        return usersText(log().nameOf({Kind::Seller, log().seller[review.index]}));
    case Field::Ring:
        return review.ring ? ringName(*review.ring) : QString();
    case Field::Verdict:
        return statusOf(review) == Status::Open ? QString() : qt(nameOf(statusOf(review)));
    case Field::Repeats:
        return review.textGroup > 0 ? qt(textGroupName(review.textGroup)) : QString();
    case Field::Extra:
        return usersText(log().keptColumns[column.extra].valueOf(review.index));
    case Field::Text:
        break;
    }
    return usersText(shortened(log().text[review.index], 2000)).simplified();
}

QVariant ReviewsModel::colourOf(const CaseFile::Review& review, Field field) const
{
    const Theme& theme = Theme::current();
    if (field == Field::Ring && review.ring)
        return m_case->bench.findingsIndex()->values().rings[*review.ring].isCleared ? theme.faintText
                                                                                     : theme.flagged;
    if (field == Field::Verdict)
        return theme.colour(statusInk(statusOf(review)));
    if (field == Field::Repeats)
        return theme.colour({Ink::Undecided});
    if (field != Field::Rating)
        return {};
    const int stars = log().wholeStars(review.index);
    return theme.colour(starsInk(stars == 0 || stars == 3 ? 3
                                 : stars > 3              ? 5
                                                          : 1)); // the pale ones are for lines
}

QVariant ReviewsModel::data(const QModelIndex& index, int role) const
{
    const CaseFile::Review& review = m_reviews[index.row()];
    const Column column = m_columns[index.column()];
    if (role == Qt::DisplayRole)
        return textOf(review, column);
    if (role == Qt::ToolTipRole && column.field == Field::Repeats && review.textGroup > 0)
        return plainTooltip({tr("%1 here have nearly this text")
                                 .arg(qt(counted(std::ranges::count(m_reviews, review.textGroup,
                                                                    &CaseFile::Review::textGroup),
                                                 "review")))});
    if (role == Qt::ToolTipRole && pivotAt(index))
        return plainTooltip({column.field == Field::Extra ? textOf(review, column) : tr("Click to read it."),
                             tr("Double-click for all who share it.")});
    if (role == Qt::ToolTipRole && column.field >= Field::Reviewer && column.field <= Field::Seller) {
        const auto about =
            static_cast<About>(static_cast<int>(column.field) - static_cast<int>(Field::Reviewer));
        return plainTooltip({usersText(nameWithId(log(), about, log().indexAbout(about, review.index)))});
    }
    if (role == Qt::ForegroundRole && column.field == Field::Extra &&
        (log().keptColumns[column.extra].trace != Trace::None ||
         log().keptColumns[column.extra].role == KeptColumn::Role::Order))
        return Theme::current().accent;
    if (role == Qt::BackgroundRole && placeIn(m_marked, accountAt(index.row())))
        return Theme::current().accentWash;
    return role == Qt::ForegroundRole ? colourOf(review, column.field) : QVariant();
}

QVariant ReviewsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList names{tr("Date"),    tr("Rating"),  tr("Reviewer"), tr("Product"), tr("Seller"),
                                   tr("Part of"), tr("Verdict"), tr("Repeats"),  tr("Text")};
    if (orientation == Qt::Vertical || role != Qt::DisplayRole || section < 0 || section >= columnCount())
        return {};
    const Column column = m_columns[section];
    return column.field == Field::Extra ? usersText(capitalised(log().keptColumns[column.extra].name))
                                        : names[static_cast<int>(column.field)];
}

double ReviewsModel::sortKeyOf(const CaseFile::Review& review, Column column) const
{
    switch (column.field) {
    case Field::Rating:
        return std::isnan(log().rating[review.index]) ? -HUGE_VAL : log().rating[review.index];
    case Field::Reviewer:
        return log().reviewer[review.index];
    case Field::Product:
        return log().product[review.index];
    case Field::Seller:
        return log().seller[review.index];
    case Field::Ring:
        return review.ring ? *review.ring : HUGE_VAL;
    case Field::Verdict:
        return -static_cast<double>(statusOf(review));
    case Field::Repeats:
        return review.textGroup > 0 ? review.textGroup : HUGE_VAL;
    case Field::Extra:
        return log().keptColumns[column.extra].codes[review.index];
    default:
        return review.index; // the log is in the order of time
    }
}

void ReviewsModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount())
        return;
    const auto precedes = [this, by = m_columns[column]](const CaseFile::Review& a,
                                                         const CaseFile::Review& b) {
        return by.field == Field::Text ? log().text[a.index] < log().text[b.index]
                                       : sortKeyOf(a, by) < sortKeyOf(b, by);
    };
    beginResetModel();
    std::ranges::stable_sort(m_reviews, [&](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? precedes(a, b) : precedes(b, a);
    });
    endResetModel();
}

} // namespace lockstep
