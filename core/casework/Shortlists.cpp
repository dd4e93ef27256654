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

bool addIfKnown(const FindingsIndex& findings, std::string_view id, Found& found)
{
    const ReviewLog& log = findings.log();
    const std::optional<int> product = log.findProduct(id);
    const Readings readings{log.find(Kind::Seller, id), log.find(Kind::Reviewer, id),
                            product ? std::optional(sellerOf(findings, {*product})) : std::nullopt};
    if (readings != Readings()) {
        found.ids.push_back(readings);
        return true;
    }
    const std::optional<RingIndex> ring = findRing(findings.values(), std::string(id));
    if (ring && std::ranges::count(found.list.rings, *ring) == 0)
        found.list.rings.push_back(*ring);
    return ring.has_value();
}

/// Cuts the text finer only while it is no id, since an id may hold any of the separators.
void addIds(const FindingsIndex& findings, std::string_view text, std::string_view separators, Found& found)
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
            if (addIfKnown(findings, text.substr(front, text.size() - front - back), found))
                return;
    if (bare.empty())
        return;
    if (separators.empty()) {
        found.list.unknownIds.emplace_back(bare);
        return;
    }
    for (const std::string& part : split(text, separators.front()))
        addIds(findings, part, separators.substr(1), found);
}

} // namespace

Shortlist shortlistOf(const FindingsIndex& findings, std::string_view text, Kind likelier)
{
    Found found{{.title = "Pasted ids"}};
    addIds(findings, text, "\n\r\t;, ", found);
    std::vector<double> votes{0, likelier == Kind::Reviewer ? 0.5 : 0, 0};
    for (const Readings& readings : found.ids)
        for (int role = 0; role < countOf(votes); ++role)
            votes[role] += readings.at(role) ? 1 : 0;
    const std::vector<int> roles = descendingOrder(votes);
    for (const Readings& readings : found.ids) {
        const int role = *std::ranges::find_if(roles, [&](int one) { return readings.at(one).has_value(); });
        found.list.nodes.push_back(findings.log().nodeOf(readings.at(role).value_or(Entity{})));
    }
    sortUnique(found.list.nodes);
    return found.list;
}

Shortlist similarTo(const ReviewLog& log, const Matrix& embedding, Entity entity)
{
    constexpr int wanted = 30;
    const int first = log.nodeOf({entity.kind, 0});
    Shortlist list{"Like " + log.nameOf(entity),
                   nearestRows(embedding, log.nodeOf(entity), wanted, first, first + log.count(entity.kind))};
    list.nodes.push_back(log.nodeOf(entity));
    std::ranges::sort(list.nodes);
    return list;
}

} // namespace lockstep
