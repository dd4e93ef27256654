#include "app/window/state/Subject.h"

#include "core/base/Text.h"

namespace lockstep {

std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const Casebook* casebook)
{
    std::vector<int> nodes;
    if (const auto* entity = std::get_if<Entity>(&subject))
        nodes.push_back(log.nodeOf(*entity));
    if (const auto* ring = std::get_if<RingIndex>(&subject); ring != nullptr && casebook != nullptr)
        for (const Kind kind : allKinds)
            for (const int index : ring->in(casebook->findings()).distinct(log.column(kind)))
                nodes.push_back(log.nodeOf({kind, index}));
    return nodes;
}

Subject carriedOver(const Subject& subject, const Casebook& before, const Casebook& after)
{
    const auto* ring = std::get_if<RingIndex>(&subject);
    if (ring == nullptr)
        return subject;
    if (ring->isExplained) {
        const std::vector<Ring>& patterns = after.findings().explained;
        const auto same = std::ranges::find(patterns, ring->in(before.findings()).reviews, &Ring::reviews);
        return same == patterns.end() ? Subject()
                                      : RingIndex{static_cast<int>(same - patterns.begin()), true};
    }
    std::map<int, int> shared;
    for (const Member& member : before.findings().rings[ring->index].members)
        for (const Involvement& part : after.involvements({Kind::Reviewer, member.reviewer}))
            ++shared[part.ring];
    if (shared.empty())
        return {};
    return RingIndex{
        std::ranges::max_element(shared, {}, [](const auto& entry) { return entry.second; })->first};
}

std::string keyOf(const Subject& subject, const Casebook& casebook)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return keyOf(entity->kind) + ":" + casebook.log().id(*entity);
    const auto* ring = std::get_if<RingIndex>(&subject);
    if (ring != nullptr && ring->isExplained)
        return "pattern:" + std::to_string(ring->index);
    if (ring != nullptr)
        for (const Member& member : casebook.findings().rings[ring->index].members)
            if (casebook.mainInvolvement({Kind::Reviewer, member.reviewer})->ring == ring->index)
                return "ring:" + casebook.log().reviewerIds[member.reviewer];
    return {};
}

Subject subjectFromKey(const std::string& key, const Casebook& casebook)
{
    const std::string id = key.substr(key.find(':') + 1);
    if (key.starts_with("pattern:")) {
        const double index = parseNumber(id).value_or(-1);
        return index >= 0 && index < countOf(casebook.findings().explained)
                   ? RingIndex{static_cast<int>(index), true}
                   : Subject();
    }
    const auto entity = casebook.log().find(key.starts_with("sellers:") ? Kind::Seller : Kind::Reviewer, id);
    if (!entity)
        return {};
    if (!key.starts_with("ring:"))
        return *entity;
    const Involvement* part = casebook.mainInvolvement(*entity);
    return part != nullptr ? RingIndex{part->ring} : Subject();
}

} // namespace lockstep
