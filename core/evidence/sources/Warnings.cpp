// Honest users who all warn against one fraud look like a smear. An attack counts as such a warning if every
// seller that it hits is praised by a ring or labelled abusive, unless its own accounts mostly praise in a
// ring.
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

std::map<int, Clue> findWarnings(const ReviewLog& log, std::span<const Ring> rings,
                                 std::span<const Label> sellerLabels)
{
    PerKind<std::vector<int>> suspects{.sellers = entitiesByClass(sellerLabels).first};
    for (const Kind kind : allKinds) {
        for (const Ring& ring : rings)
            if (ring.polarity == Polarity::Praise)
                std::ranges::copy(ring.distinct(log.column(kind)), std::back_inserter(suspects[kind]));
        sortUnique(suspects[kind]);
    }
    const auto shareSuspect = [&](const Ring& ring, Kind kind) {
        const std::vector<int> involved = ring.distinct(log.column(kind));
        return 1.0 * countShared(involved, suspects[kind]) / countOf(involved);
    };

    std::map<int, Clue> warnings;
    for (int index = 0; index < countOf(rings); ++index)
        if (const Ring& ring = rings[index]; ring.polarity == Polarity::Attack &&
                                             shareSuspect(ring, Kind::Seller) == 1 &&
                                             shareSuspect(ring, Kind::Reviewer) < 0.5)
            warnings[index] = {.key = clues::warning,
                               .counts = {{"suspect_sellers", countOf(ring.distinct(log.seller))}},
                               .isDecisive = true};
    return warnings;
}

} // namespace

EvidenceSource declareWarnings()
{
    return {.name = "warnings", .compare = findWarnings};
}

} // namespace lockstep
