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

std::string nameOf(RingIndex place)
{
    return (place.isExplained ? "Pattern " : "Ring ") + std::to_string(place.index + 1);
}

std::string nameOf(const Subject& subject, const ReviewLog& log)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return capitalised(log.noun(entity->kind)) + " " + log.id(*entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return "Product " + log.productIds[product->index];
    if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        return (*list)->title;
    return subject == Subject() ? "" : nameOf(std::get<RingIndex>(subject));
}

Entity sellerOf(const Casebook& casebook, ProductIndex product)
{
    std::map<int, int> counts;
    for (const int review : casebook.reviewsOfProduct(product.index))
        ++counts[casebook.log().seller[review]];
    return {Kind::Seller, std::ranges::max_element(counts, {}, &std::pair<const int, int>::second)->first};
}

std::vector<int> nodesOf(const Subject& subject, const ReviewLog& log, const Casebook* casebook)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return {log.nodeOf(*entity)};
    if (const auto* product = std::get_if<ProductIndex>(&subject); product != nullptr && casebook != nullptr)
        return {log.nodeOf(sellerOf(*casebook, *product))};
    std::vector<int> nodes;
    if (const auto* ring = std::get_if<RingIndex>(&subject); ring != nullptr && casebook != nullptr)
        for (const Kind kind : allKinds)
            for (const int index : ring->in(casebook->findings()).distinct(log.column(kind)))
                nodes.push_back(log.nodeOf({kind, index}));
    if (const auto* list = std::get_if<ShortlistPointer>(&subject)) {
        nodes = (*list)->nodes;
        for (const RingIndex ring : (*list)->rings)
            append(nodes, nodesOf(ring, log, casebook));
        if (!(*list)->rings.empty())
            sortUnique(nodes);
    }
    return nodes;
}

std::optional<RingIndex> ringOf(const Casebook& casebook, const Subject& subject)
{
    if (const auto* ring = std::get_if<RingIndex>(&subject))
        return *ring;
    if (const auto* entity = std::get_if<Entity>(&subject))
        if (const Involvement* part = casebook.mainInvolvement(*entity))
            return RingIndex{part->ring};
    const auto* product = std::get_if<ProductIndex>(&subject);
    if (product == nullptr)
        return std::nullopt;
    std::vector<int> rings;
    for (const int review : casebook.reviewsOfProduct(product->index))
        if (const std::optional<int> ring = casebook.ringOf(review))
            rings.push_back(*ring);
    if (rings.empty())
        return std::nullopt;
    // As for a seller, a ring that accuses comes first.
    return RingIndex{std::ranges::min(rings, {}, [&](int index) {
        const Ring& ring = casebook.findings().rings[index];
        return std::pair(ring.isCleared || ring.polarity == Polarity::Attack, index);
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

const Verdict* verdictOf(const Casebook& casebook, const Subject& subject)
{
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return casebook.verdictOn(sellerOf(casebook, *product));
    if (const auto* entity = std::get_if<Entity>(&subject))
        return casebook.verdictOn(*entity);
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? casebook.verdictOn(ring->in(casebook.findings())) : nullptr;
}

Status statusOf(const Casebook& casebook, const Subject& subject)
{
    const Verdict* verdict = verdictOf(casebook, subject);
    return verdict != nullptr ? verdict->decision->status : Status::Open;
}

Change changeOf(const Casebook& casebook, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return casebook.change(*entity);
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? changeOf(casebook.dataset(), ring->in(casebook.findings())) : Change::None;
}

std::vector<int> historyOf(const Casebook& casebook, const Subject& subject)
{
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return historyOf(casebook, sellerOf(casebook, *product));
    if (const auto* entity = std::get_if<Entity>(&subject))
        return casebook.journal().historyOf(topicOf(entity->kind), casebook.log().id(*entity));
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? casebook.journal().historyOf(Topic::Ring, ring->in(casebook.findings()).id)
                           : std::vector<int>();
}

std::string latestNoteOn(const Casebook& casebook, const Subject& subject)
{
    std::string note;
    for (const int index : historyOf(casebook, subject))
        if (const Decision& decision = casebook.journal()[index];
            casebook.journal().isInForce(index) &&
            (decision.act == Act::Verdict || decision.act == Act::Note))
            note = decision.note;
    return note;
}

Subject carriedOver(const Subject& subject, const Casebook& before, const Casebook& after)
{
    const auto follow = [&](RingIndex ring) {
        return findRing(after.findings(), ring.in(before.findings()).id);
    };
    if (const auto* ring = std::get_if<RingIndex>(&subject)) {
        const std::optional<RingIndex> same = follow(*ring);
        return same ? *same : Subject();
    }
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

std::string keyOf(const Subject& subject, const Casebook& casebook)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return keyOf(entity->kind) + ":" + casebook.log().id(*entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return "products:" + casebook.log().productIds[product->index];
    const auto* ring = std::get_if<RingIndex>(&subject);
    return ring != nullptr ? "ring:" + ring->in(casebook.findings()).id : "";
}

Subject subjectFromKey(const std::string& key, const Casebook& casebook)
{
    const auto orNothing = [](const auto& found) { return found ? Subject(*found) : Subject(); };
    const std::string id = key.substr(key.find(':') + 1);
    if (key.starts_with("ring:"))
        return orNothing(findRing(casebook.findings(), id));
    if (key.starts_with("products:")) {
        const std::optional<int> product = casebook.log().findProduct(id);
        return product ? ProductIndex{*product} : Subject();
    }
    return orNothing(casebook.log().find(key.starts_with("sellers:") ? Kind::Seller : Kind::Reviewer, id));
}

} // namespace lockstep
