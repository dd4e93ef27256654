#include "core/project/Split.h"

#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/base/Text.h"

namespace lockstep {
namespace {

std::vector<Label> drawFromGraph(const std::vector<Label>& labels, RandomKey key)
{
    auto [anomalous, normal] = entitiesByClass(labels);
    RandomStream random(key);
    random.shuffle(normal);
    random.shuffle(anomalous);
    std::vector<Label> drawn;
    for (const int node : normal)
        drawn.push_back({node, false, partAt(countOf(drawn), countOf(normal))});
    const int measured = countOf(labelsIn(drawn, {Part::Validation, Part::HeldOut}));
    const int taken = std::min(measured, countOf(anomalous));
    const double heldOut = 1.0 * countOf(labelsIn(drawn, {Part::HeldOut})) * taken / std::max(measured, 1);
    for (int place = 0; place < taken; ++place)
        drawn.push_back({anomalous[place], true, place < heldOut ? Part::HeldOut : Part::Validation});
    return drawn;
}

/// Deals out the labels in the order of their keys. Those with one key stay together.
void deal(const std::vector<Label*>& labels, const std::vector<double>& keyOfNode)
{
    std::vector<std::pair<double, Label*>> keyed(labels.size());
    std::ranges::transform(labels, keyed.begin(),
                           [&](Label* label) { return std::pair(keyOfNode[label->entity], label); });
    std::ranges::sort(keyed);
    int place = 0;
    forEachRun(keyed, std::mem_fn(&std::pair<double, Label*>::first), [&](auto together) {
        for (const auto& entry : together)
            entry.second->part = partAt(place + countOf(together) / 2, countOf(keyed));
        place += countOf(together);
    });
}

std::vector<double> keysOf(const ReviewLog& log, const std::string& method, RandomKey key,
                           std::span<const Ring> rings)
{
    std::vector<double> keys(log.nodeCount());
    RandomStream random(key);
    std::ranges::generate(keys, [&] { return random.uniform(); });
    const auto give = [&](int review, double value) {
        for (const Kind kind : allKinds)
            keys[log.nodeOf({kind, log.column(kind)[review]})] = value;
    };
    for (int review = log.size() - 1; method == "time" && review >= 0; --review)
        give(review, -static_cast<double>(log.time[review]));
    // The strongest last, so that whoever is in two rings goes with that one.
    for (int ring = countOf(rings) - 1; method == "ring" && ring >= 0; --ring) {
        const double shared = random.uniform();
        for (const int review : rings[ring].reviews)
            give(review, shared);
    }
    return keys;
}

void drawFromLog(const ReviewLog& log, Split& split, RandomKey key, std::span<const Ring> rings)
{
    const std::vector<double> keys = keysOf(log, split.method, key, rings);
    // One date cuts both classes. Otherwise each class is dealt by itself, lest a part get none of it.
    std::map<std::pair<Kind, bool>, std::vector<Label*>> piles;
    for (Label& label : split.labels)
        piles[{log.entityOf(label.entity).kind, split.method != "time" && label.abusive}].push_back(&label);
    for (const auto& pile : piles)
        deal(pile.second, keys);
}

} // namespace

std::vector<std::string> splitMethodsFor(const Dataset& dataset)
{
    std::vector<std::string> methods =
        dataset.log ? std::vector<std::string>{"ids", "random", "ring"} : std::vector<std::string>{"random"};
    if (dataset.log && dataset.log->hasDates())
        methods.emplace_back("time");
    if (!dataset.fixedParts.empty())
        methods.insert(methods.begin(), "fixed");
    return methods;
}

Split makeSplit(const Dataset& dataset, std::string method, std::uint64_t seed, std::span<const Ring> rings)
{
    const std::vector<std::string> allowed = splitMethodsFor(dataset);
    if (method.empty())
        method = allowed.front();
    if (std::ranges::count(allowed, method) == 0)
        throw InputError(
            "This project has no split " + inQuotes(method) + ". Use " + listInWords(allowed, "or") +
            (method == "fixed" ? ", or import one with `lockstep import --split-file FILE -o PROJECT`."
                               : "."));
    const RandomKey key = RandomKey(seed).fork("split");
    Split split{method, method == "random" || method == "ring" ? seed : 0, dataset.nodeLabels()};
    if (method == "fixed") {
        std::erase_if(split.labels,
                      [&](const Label& label) { return !dataset.fixedParts.contains(label.entity); });
        for (Label& label : split.labels)
            label.part = dataset.fixedParts.at(label.entity);
    } else if (!dataset.log) {
        split.labels = drawFromGraph(split.labels, key);
        std::ranges::sort(split.labels, {}, &Label::entity);
    } else if (method != "ids") {
        drawFromLog(*dataset.log, split, key, rings);
    }
    return split;
}

Labels labelsUnder(const Dataset& dataset, const Split& split)
{
    Labels labels;
    for (const Kind kind : allKinds) {
        for (const Label& label : dataset.labels[kind]) {
            const int node = dataset.log->nodeOf({kind, label.entity});
            const auto placed = std::ranges::lower_bound(split.labels, node, {}, &Label::entity);
            if (placed != split.labels.end() && placed->entity == node)
                labels[kind].push_back({label.entity, label.abusive, placed->part, label.abuses});
        }
    }
    return labels;
}

} // namespace lockstep
