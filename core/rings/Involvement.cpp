#include "core/rings/Involvement.h"

namespace lockstep {

Involvements findInvolvements(const ReviewLog& log, std::span<const Ring> rings, Kind kind)
{
    Involvements all;
    for (int index = 0; index < countOf(rings); ++index) {
        const Ring& ring = rings[index];
        std::map<int, Involvement> parts;
        for (const int review : ring.reviews) {
            Involvement& part = parts[log.column(kind)[review]];
            part.reviews.push_back(review);
            part.evidence += ring.score / countOf(ring.reviews);
        }
        if (kind == Kind::Reviewer)
            for (const Member& member : ring.members)
                parts[member.reviewer].evidence = member.evidence;
        for (auto& [entity, part] : parts) {
            part.ring = index;
            part.isTarget = kind == Kind::Seller && ring.polarity == Polarity::Attack;
            all[entity].push_back(std::move(part));
        }
    }
    return all;
}

std::vector<float> ringEvidence(const ReviewLog& log, std::span<const Ring> rings, Kind kind)
{
    std::vector<float> evidence(log.count(kind));
    for (const auto& [entity, parts] : findInvolvements(log, rings, kind))
        for (const Involvement& part : parts)
            evidence[entity] += part.isTarget ? 0 : static_cast<float>(part.evidence);
    return evidence;
}

} // namespace lockstep
