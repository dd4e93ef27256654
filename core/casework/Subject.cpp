#include "core/casework/Subject.h"

#include "core/base/Text.h"

namespace lockstep {

std::vector<int> Shortlist::entities(const ReviewLog& log, Kind kind) const
{
    std::vector<int> indices;
    for (const int node : nodes)
        if (const Entity entity = log.entityOf(node); entity.kind == kind)
            indices.push_back(entity.index);
    return indices;
}

Entity sellerOf(const FindingsIndex& findings, ProductIndex product)
{
    std::map<int, int> counts;
    for (const int review : findings.reviewsOfProduct(product.index))
        ++counts[findings.log().seller[review]];
    return {Kind::Seller, std::ranges::max_element(counts, {}, &std::pair<const int, int>::second)->first};
}

std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const FindingsIndex* findings)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return {log.nodeOf(*entity)};
    if (const auto* product = std::get_if<ProductIndex>(&subject); product != nullptr && findings != nullptr)
        return {log.nodeOf(sellerOf(*findings, *product))};
    std::vector<int> nodes;
    if (const auto* ring = std::get_if<RingIndex>(&subject); ring != nullptr && findings != nullptr)
        for (const Kind kind : allKinds)
            for (const int index : ring->in(findings->values()).distinct(log.column(kind)))
                nodes.push_back(log.nodeOf({kind, index}));
    if (const auto* list = std::get_if<ShortlistPointer>(&subject)) {
        nodes = (*list)->nodes;
        for (const RingIndex ring : (*list)->rings)
            append(nodes, nodesOf(ring, log, findings));
        if (!(*list)->rings.empty())
            sortUnique(nodes);
    }
    return nodes;
}

std::optional<RingIndex> ringOf(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return *ring;
    if (const auto* entity = std::get_if<Entity>(&subject))
        if (const Involvement* part = findings.mainInvolvement(*entity))
            return RingIndex{part->ring};
    const auto* product = std::get_if<ProductIndex>(&subject);
    if (product == nullptr)
        return std::nullopt;
    std::vector<int> rings;
    for (const int review : findings.reviewsOfProduct(product->index))
        if (const std::optional<int> ring = findings.ringOf(review))
            rings.push_back(*ring);
    if (rings.empty())
        return std::nullopt;
    // As for a seller, a ring that accuses comes first.
    return RingIndex{std::ranges::min(rings, {}, [&](int index) {
        const Ring& ring = findings.values().rings[index];
        return std::pair(ring.isCleared || !ring.blamesSellerOf(product->index), index);
    })};
}

std::optional<RingIndex> findRing(const Findings& findings, const std::string& id)
{
    for (const bool isExplained : {false, true}) {
        const std::vector<Ring>& groups = isExplained ? findings.explained : findings.rings;
        if (const auto found = std::ranges::find(groups, id, &Ring::id); found != groups.end())
            return RingIndex{static_cast<int>(found - groups.begin()), isExplained};
    }
    return std::nullopt;
}

const Shortlist* ownCaseIn(const Subject& subject)
{
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    return list != nullptr && (*list)->isCase() ? list->get() : nullptr;
}

std::optional<Named> namedAs(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return namedAs(findings, sellerOf(findings, *product));
    if (const auto* entity = std::get_if<Entity>(&subject))
        return Named{topicOf(entity->kind), findings.log().id(*entity)};
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return Named{Topic::Ring, ring->in(findings.values()).id};
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    if (list != nullptr && (*list)->isDisputed)
        return Named{Topic::Review, (*list)->title};
    return list != nullptr && (*list)->isCase() ? std::optional(Named{Topic::Case, (*list)->caseId})
                                                : std::nullopt;
}

Subject subjectOf(const FindingsIndex& findings, const Named& named)
{
    const auto orNothing = [](const auto& found) { return found ? Subject(*found) : Subject(); };
    const auto& [topic, id] = named;
    if (topic == Topic::Ring)
        return orNothing(findRing(findings.values(), id));
    if (topic == Topic::Seller || topic == Topic::Reviewer)
        return orNothing(findings.log().find(topic == Topic::Seller ? Kind::Seller : Kind::Reviewer, id));
    const auto own = std::ranges::find(findings.ownCases(), id, &Shortlist::caseId);
    return topic == Topic::Case && own != findings.ownCases().end() ? Subject(*own) : Subject();
}

const Teamwork::Standing& teamworkOn(const FindingsIndex& findings, const Subject& subject)
{
    return findings.teamwork().on(namedAs(findings, subject).value_or(Named()));
}

bool awaitsReview(const FindingsIndex& findings, const Subject& subject)
{
    const Verdict* verdict = verdictOf(findings, subject);
    return verdict != nullptr && verdict->decision->action == Action::Verdict &&
           verdict->decision->status != Status::NeedsMore &&
           teamworkOn(findings, subject).confirmationOf(*verdict) == nullptr;
}

std::vector<Subject> teamsCases(const FindingsIndex& findings)
{
    std::vector<Subject> cases(findings.ownCases().rbegin(), findings.ownCases().rend());
    std::vector<std::pair<int, Subject>> others;
    for (const auto& [named, standing] : findings.teamwork().all()) {
        Subject subject = subjectOf(findings, named);
        if (named.first == Topic::Review && !standing.disputed.empty())
            if (const std::optional<int> review = findings.findReview(*standing.entry))
                subject = std::make_shared<const Shortlist>(Shortlist{
                    .title = named.second, .narrowsQueue = false, .reviews = {*review}, .isDisputed = true});
        if (named.first == Topic::Case || subject == Subject())
            continue;
        // A verdict that came with that on a case is reviewed there.
        const Verdict* verdict = verdictOf(findings, subject);
        if (!standing.holder().empty() || !standing.appeal.empty() || !standing.disputed.empty() ||
            (verdict != nullptr && verdict->decision->entries.front().topic != Topic::Case))
            others.emplace_back(standing.lastNumber, subject);
    }
    std::ranges::stable_sort(others, std::greater(), &std::pair<int, Subject>::first);
    for (const auto& other : others)
        cases.push_back(other.second);
    return cases;
}

const Verdict* verdictOf(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return findings.verdictOn(sellerOf(findings, *product));
    if (const auto* entity = std::get_if<Entity>(&subject))
        return findings.verdictOn(*entity);
    if (const Shortlist* own = ownCaseIn(subject))
        return findings.verdictOn(*own);
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? findings.verdictOn(ring->in(findings.values())) : nullptr;
}

Status statusOf(const FindingsIndex& findings, const Subject& subject)
{
    const Verdict* verdict = verdictOf(findings, subject);
    return verdict != nullptr ? verdict->decision->status : Status::Open;
}

Change changeOf(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return findings.change(*entity);
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? changeOf(findings.dataset(), ring->in(findings.values())) : Change::None;
}

std::vector<int> historyOf(const FindingsIndex& findings, const Subject& subject)
{
    const std::optional<Named> named = namedAs(findings, subject);
    return named ? findings.journal().historyOf(named->first, named->second) : std::vector<int>();
}

const Decision* latestNoteOn(const FindingsIndex& findings, const Subject& subject)
{
    const Decision* last = nullptr;
    for (const int index : historyOf(findings, subject))
        if (const Decision& decision = findings.journal()[index];
            findings.journal().isInForce(index) &&
            (decision.isVerdict() || decision.action == Action::Note ||
             (!decision.note.empty() && decision.action > Action::StartCase &&
              Named{decision.entries.front().topic, decision.entries.front().id} ==
                  namedAs(findings, subject))))
            last = &decision;
    return last != nullptr && !last->note.empty() ? last : nullptr;
}

Subject carriedOver(const Subject& subject, const FindingsIndex& before, const FindingsIndex& after)
{
    const auto follow = [&](RingIndex ring) { return findRing(after.values(), ring.in(before.values()).id); };
    if (const auto* ring = std::get_if<RingIndex>(&subject)) {
        const std::optional<RingIndex> same = follow(*ring);
        return same ? *same : Subject();
    }
    if (const Shortlist* own = ownCaseIn(subject))
        return subjectOf(after, {Topic::Case, own->caseId});
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    if (list == nullptr || (*list)->rings.empty())
        return subject;
    auto moved = std::make_shared<Shortlist>(**list);
    moved->rings.clear();
    for (const RingIndex ring : (*list)->rings)
        if (const std::optional<RingIndex> same = follow(ring))
            moved->rings.push_back(*same);
    return moved->rings == (*list)->rings ? subject : moved;
}

std::string keyOf(const Subject& subject, const FindingsIndex& findings)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return keyOf(entity->kind) + ":" + findings.log().id(*entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return "products:" + findings.log().productIds[product->index];
    if (const Shortlist* own = ownCaseIn(subject))
        return "case:" + own->caseId;
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? "ring:" + ring->in(findings.values()).id : "";
}

Subject subjectFromKey(const std::string& key, const FindingsIndex& findings)
{
    const std::string id = key.substr(key.find(':') + 1);
    if (key.starts_with("products:")) {
        const std::optional<int> product = findings.log().findProduct(id);
        return product ? ProductIndex{*product} : Subject();
    }
    for (const Topic topic : {Topic::Seller, Topic::Ring, Topic::Case})
        if (key.starts_with(keyOf(topic)))
            return subjectOf(findings, {topic, id});
    return subjectOf(findings, {Topic::Reviewer, id});
}

} // namespace lockstep
