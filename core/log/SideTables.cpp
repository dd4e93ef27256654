#include "core/log/SideTables.h"

#include "core/base/Text.h"
#include "core/log/ReviewLog.h"

#include <ranges>
#include <set>
#include <unordered_map>

namespace lockstep {
namespace {

constexpr std::size_t mostOwners = 3; ///< sellers, of one trace

std::vector<std::string_view> cellsOf(const SideTable& table, const SideColumn& column, const std::string& id)
{
    std::vector<std::string_view> cells;
    for (const std::string& own : std::ranges::equal_range(table.ids, id))
        if (const std::string& cell = column.values[&own - table.ids.data()]; !cell.empty())
            cells.emplace_back(cell);
    sortUnique(cells);
    return cells;
}

/// A review has room for one value. Of several, it gets the one that most others have too.
KeptColumn keptColumnOf(const ReviewLog& log, About about, const SideColumn& side)
{
    const std::span<const std::string> ids = log.idsAbout(about);
    std::vector<std::vector<std::string_view>> all(ids.size());
    std::unordered_map<std::string_view, int> counts;
    for (int index = 0; index < countOf(ids); ++index) {
        all[index] = log.sides.valuesOf(about, side.name, ids[index]);
        for (const std::string_view value : all[index])
            ++counts[value];
    }
    const bool isTaken = std::ranges::count(log.keptColumns, side.name, &KeptColumn::name) > 0;
    KeptColumn column{.name = isTaken ? side.name + " (" + keyOf(about) + ")" : side.name,
                      .values = {""},
                      .trace = side.trace,
                      .isAttached = true};
    for (const auto& entry : counts)
        column.values.emplace_back(entry.first);
    std::ranges::sort(column.values);
    std::vector<int> codes(ids.size());
    for (int index = 0; index < countOf(ids); ++index)
        if (!all[index].empty())
            codes[index] = placeIn(column.values,
                                   std::ranges::max(all[index], {},
                                                    [&](std::string_view value) { return counts.at(value); }))
                               .value_or(0);
    column.codes.resize(log.size());
    for (int review = 0; review < log.size() && !ids.empty(); ++review)
        column.codes[review] = codes[log.indexAbout(about, review)];
    return column;
}

/// The sellers that have each value of this kind of trace. One that many have is a warehouse's or an agent's.
std::map<std::string, std::set<int>> ownersOf(const ReviewLog& log, Trace trace)
{

    std::map<std::string, std::set<int>> owners;
    for (const SideColumn* side : log.sides.columns(About::Sellers))
        for (int seller = 0; side->trace == trace && seller < log.count(Kind::Seller); ++seller)
            for (const std::string_view value :
                 log.sides.valuesOf(About::Sellers, side->name, log.sellerIds[seller]))
                owners[canonicalTrace(trace, value)].insert(seller);
    std::erase_if(owners,
                  [](const auto& entry) { return entry.first.empty() || entry.second.size() > mostOwners; });
    return owners;
}

/// A value that also comes with the seller's other ratings, or mostly from strangers, is a counter's or a
/// carrier's.
void addTies(ReviewLog& log, int place)
{
    const KeptColumn& column = log.keptColumns[place];
    const auto owners = ownersOf(log, column.trace);
    if (owners.empty())
        return;
    const Groups byCode(column.codes, countOf(column.values));
    std::map<std::string, std::vector<int>> uses;
    for (int code = 0; code < byCode.size(); ++code)
        if (std::string value = canonicalTrace(column.trace, column.values[code]); owners.contains(value))
            append(uses[std::move(value)], byCode[code]);
    for (auto& [value, reviews] : uses) {
        std::ranges::sort(reviews);
        for (const int seller : owners.at(value)) {
            const std::vector<int> own =
                filtered(reviews, [&](int review) { return log.seller[review] == seller; });
            const std::vector<int> praise =
                filtered(own, [&](int review) { return log.polarity(review) == Polarity::Praise; });
            if (6 * praise.size() > 5 * own.size() &&
                2 * countDistinct(log.reviewer, praise) >= countDistinct(log.reviewer, reviews))
                log.sellerTies.push_back({seller, place, praise});
        }
    }
}

} // namespace

void SideTables::add(SideTable table)
{
    const auto isGiven = [&](const SideColumn& column) {
        return std::ranges::count(table.columns, column.name, &SideColumn::name) > 0;
    };
    const auto isListed = [&](const std::string& id) { return std::ranges::binary_search(table.ids, id); };
    std::erase_if(m_tables, [&](const auto& old) {
        return old->about == table.about && std::ranges::all_of(old->columns, isGiven) &&
               std::ranges::all_of(old->ids, isListed);
    });
    m_tables.push_back(std::make_shared<const SideTable>(std::move(table)));
}

bool SideTables::remove(const std::string& file)
{
    return std::erase_if(m_tables, [&](const auto& table) { return table->file == file; }) > 0;
}

std::vector<const SideColumn*> SideTables::columns(About about) const
{
    std::vector<const SideColumn*> all;
    for (const auto& table : m_tables) {
        for (const SideColumn& column :
             table->about == about ? std::span(table->columns) : std::span<const SideColumn>()) {
            if (const auto same = std::ranges::find(all, column.name, &SideColumn::name); same != all.end())
                *same = &column;
            else
                all.push_back(&column);
        }
    }
    return all;
}

std::vector<std::string_view> SideTables::valuesOf(About about, const std::string& column,
                                                   const std::string& id) const
{
    for (const auto& table : m_tables | std::views::reverse)
        if (const auto found = std::ranges::find(table->columns, column, &SideColumn::name);
            table->about == about && found != table->columns.end() &&
            std::ranges::binary_search(table->ids, id))
            return cellsOf(*table, *found, id);
    return {};
}

std::string_view SideTables::valueOf(About about, SideColumn::Meaning meaning, const std::string& id) const
{
    for (const auto& table : m_tables | std::views::reverse)
        if (const auto found = std::ranges::find(table->columns, meaning, &SideColumn::meaning);
            table->about == about && found != table->columns.end())
            if (const std::vector<std::string_view> cells = cellsOf(*table, *found, id); !cells.empty())
                return cells.front();
    return {};
}

ReviewLog withSideTables(ReviewLog log, SideTables tables)
{
    std::erase_if(log.keptColumns, std::mem_fn(&KeptColumn::isAttached));
    log.sellerTies.clear();
    log.sides = std::move(tables);
    for (const About about : {About::Reviewers, About::Reviews, About::Orders})
        for (const SideColumn* side : log.sides.columns(about))
            if (side->trace != Trace::None)
                log.keptColumns.push_back(keptColumnOf(log, about, *side));
    for (int place = 0; place < countOf(log.keptColumns); ++place)
        if (log.keptColumns[place].trace != Trace::None)
            addTies(log, place);
    std::ranges::stable_sort(log.sellerTies, {}, &SellerTie::seller);
    return log;
}

std::string ReviewLog::nameOf(About about, int index) const
{
    const std::string& own = idsAbout(about)[index];
    const std::string_view name = sides.valueOf(about, SideColumn::Meaning::Name, own);
    return name.empty() ? own : shortened(name, 120);
}

} // namespace lockstep
