#include "core/evidence/Involvement.h"

#include "core/project/Findings.h"

#include <cmath>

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
            part.isBystander =
                kind == Kind::Seller && !part.isTarget && ring.isBystander(log.product[part.reviews.front()]);
            part.isCleared = ring.isCleared || (kind == Kind::Reviewer && ring.isClearedWithSellers);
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
            evidence[entity] += part.accuses() ? static_cast<float>(part.evidence) : 0;
    return evidence;
}

float scoreInRing(Kind kind, double evidence)
{
    constexpr PerKind<double> halfway{.sellers = 80, .reviewers = 12}; // in nats
    return static_cast<float>(std::lerp(Ranking::ringScore, 100, evidence / (evidence + halfway[kind])));
}

std::vector<float> withRingScores(std::vector<float> scores, const ReviewLog& log,
                                  std::span<const Ring> rings, Kind kind)
{
    const std::vector<float> evidence = ringEvidence(log, rings, kind);
    for (int entity = 0; entity < countOf(scores); ++entity)
        if (evidence[entity] > 0)
            scores[entity] = scoreInRing(kind, evidence[entity]);
    return scores;
}

} // namespace lockstep
