#include "core/casework/Shortlists.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// What an id may name: a seller, a reviewer, or a product, which stands for its seller.
using Readings = std::array<std::optional<Entity>, 3>;

struct Found {
    Shortlist list;
    std::vector<Readings> ids;
};

bool addIfKnown(const FindingsIndex& findingsIndex, std::string_view id, Found& found)
{
    const ReviewLog& log = findingsIndex.log();
    const std::optional<int> product = log.findProduct(id);
    const Readings readings{log.find(Kind::Seller, id), log.find(Kind::Reviewer, id),
                            product ? std::optional(sellerOf(findingsIndex, {*product})) : std::nullopt};
    if (readings != Readings()) {
        found.ids.push_back(readings);
        return true;
    }
    const std::optional<RingIndex> ring = findRing(findingsIndex.findings(), std::string(id));
    if (ring && std::ranges::count(found.list.rings, *ring) == 0)
        found.list.rings.push_back(*ring);
    return ring.has_value();
}

/// Cuts the text finer only while it is no id, since an id may hold any of the separators.
void addIds(const FindingsIndex& findingsIndex, std::string_view text, std::string_view separators,
            Found& found)
{
    constexpr std::string_view wrapping = "\"'[]()"; // from a spreadsheet, a query or a program's list
    constexpr std::size_t deepestWrapping = 4;
    text = trimmed(text);
    const std::size_t opening = std::min(text.find_first_not_of(wrapping), text.size());
    std::string_view bare = text.substr(opening);
    bare = bare.substr(0, bare.find_last_not_of(wrapping) + 1);
    const std::size_t closing = text.size() - opening - bare.size();
    // A mark at a time, since the id itself may start or end with one.
    for (std::size_t front = 0; front <= std::min(opening, deepestWrapping); ++front)
        for (std::size_t back = 0; back <= std::min(closing, deepestWrapping); ++back)
            if (addIfKnown(findingsIndex, text.substr(front, text.size() - front - back), found))
                return;
    if (bare.empty())
        return;
    if (separators.empty()) {
        found.list.unknownIds.emplace_back(bare);
        return;
    }
    for (const std::string& part : split(text, separators.front()))
        addIds(findingsIndex, part, separators.substr(1), found);
}

} // namespace

Shortlist shortlistOf(const FindingsIndex& findingsIndex, std::string_view text, Kind likelier)
{
    Found found{{.title = "Pasted ids"}};
    addIds(findingsIndex, text, "\n\r\t;, ", found);
    std::vector<double> votes{0, likelier == Kind::Reviewer ? 0.5 : 0, 0};
    for (const Readings& readings : found.ids)
        for (int role = 0; role < countOf(votes); ++role)
            votes[role] += readings.at(role) ? 1 : 0;
    const std::vector<int> roles = descendingOrder(votes);
    for (const Readings& readings : found.ids) {
        const int role = *std::ranges::find_if(roles, [&](int one) { return readings.at(one).has_value(); });
        found.list.nodes.push_back(findingsIndex.log().nodeOf(readings.at(role).value_or(Entity{})));
    }
    sortUnique(found.list.nodes);
    return found.list;
}

std::string describeList(const FindingsIndex& findingsIndex, const Shortlist& list)
{
    const ReviewLog& log = findingsIndex.log();
    std::vector<std::string> parts;
    for (const Kind kind : allKinds) {
        const std::vector<int> entities = list.entities(log, kind);
        const auto flagged = std::ranges::count_if(
            entities, [&](int index) { return findingsIndex.isFlagged({kind, index}); });
        if (!entities.empty())
            parts.push_back(
                std::format("{} ({} flagged)",
                            counted(countOf(entities), kind == Kind::Seller ? log.noun(kind) : "account"),
                            flagged == 0 ? "none" : withCommas(flagged)));
    }
    if (!list.rings.empty())
        parts.push_back(counted(countOf(list.rings), "ring"));
    std::string words = parts.empty() ? "Nothing is chosen." : listInWords(parts) + ".";
    if (list.unknownIds.empty())
        return words;
    std::vector<std::string> named(std::min(countOf(list.unknownIds), 5));
    std::ranges::transform(std::span(list.unknownIds).first(named.size()), named.begin(), inQuotes);
    if (named.size() < list.unknownIds.size())
        named.push_back(withCommas(countOf(list.unknownIds) - countOf(named)) + " more");
    return words + " The log does not have " + listInWords(named, "or") + ".";
}

Shortlist similarTo(const ReviewLog& log, const Matrix& embedding, Entity entity)
{
    constexpr int wanted = 30;
    const int first = log.nodeOf({entity.kind, 0});
    Shortlist list{"Like " + log.id(entity),
                   nearestRows(embedding, log.nodeOf(entity), wanted, first, first + log.count(entity.kind))};
    list.nodes.push_back(log.nodeOf(entity));
    std::ranges::sort(list.nodes);
    return list;
}

} // namespace lockstep
