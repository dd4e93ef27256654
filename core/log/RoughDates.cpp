#include "core/log/RoughDates.h"

namespace lockstep {
namespace {

constexpr std::array<std::string_view, 4> precisionKeys{"", "week", "month", "year"};

} // namespace

std::string_view keyOf(Precision precision)
{
    return precisionKeys.at(static_cast<std::size_t>(precision));
}

int daysOfDoubt(Precision precision)
{
    return std::array{0, 6, 30, 365}.at(static_cast<std::size_t>(precision));
}

const KeptColumn* precisionsOf(const ReviewLog& log)
{
    const auto column = std::ranges::find(log.keptColumns, precisionColumn, &KeptColumn::name);
    return column == log.keptColumns.end() ? nullptr : &*column;
}

Precision precisionOf(const ReviewLog& log, int review)
{
    const KeptColumn* column = precisionsOf(log);
    const auto* key = std::ranges::find(precisionKeys, column != nullptr ? column->valueOf(review) : "");
    return key == precisionKeys.end() ? Precision::Day : static_cast<Precision>(key - precisionKeys.begin());
}

Precision roughestOf(const ReviewLog& log, std::span<const int> reviews)
{
    Precision roughest = Precision::Day;
    if (precisionsOf(log) != nullptr)
        for (const int review : reviews)
            roughest = std::max(roughest, precisionOf(log, review));
    return roughest;
}

} // namespace lockstep
