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

using PartAt = Part (*)(int place, int count);

Part supervisedPartAt(int place, int count)
{
    return 5 * place < 2 * count ? Part::HeldOut : 5 * place < 3 * count ? Part::Validation : Part::Training;
}

/// Holds all out but this share of the normal nodes.
void holdOutAllBut(double share, std::vector<Label>& labels, RandomKey key)
{
    std::vector<int> normal =
        filtered(indicesUpTo(countOf(labels)), [&](int place) { return !labels[place].abusive; });
    RandomStream(key).shuffle(normal);
    for (Label& label : labels)
        label.part = Part::HeldOut;
    for (const int place : std::span(normal).first(std::lround(std::ceil(share * countOf(normal)))))
        labels[place].part = Part::Training;
}

/// Deals out the labels in the order of their keys. Those with one key stay together.
void deal(const std::vector<Label*>& labels, const std::vector<double>& keyOfNode, PartAt partOf)
{
    std::vector<std::pair<double, Label*>> keyed(labels.size());
    std::ranges::transform(labels, keyed.begin(),
                           [&](Label* label) { return std::pair(keyOfNode[label->entity], label); });
    std::ranges::sort(keyed);
    int place = 0;
    forEachRun(keyed, std::mem_fn(&std::pair<double, Label*>::first), [&](auto together) {
        for (const auto& entry : together)
            entry.second->part = partOf(place + countOf(together) / 2, countOf(keyed));
        place += countOf(together);
    });
}

std::vector<double> keysOf(const Dataset& dataset, const std::string& method, RandomKey key,
                           std::span<const Ring> rings)
{
    std::vector<double> keys(dataset.nodeCount());
    RandomStream random(key);
    for (int node = 0; node < countOf(keys); ++node)
        keys[node] = method == "ids" ? RandomStream(RandomKey().fork(dataset.nodeId(node))).uniform()
                                     : random.uniform();
    if (!dataset.log)
        return keys;
    const ReviewLog& log = *dataset.log;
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

void dealByClass(const Dataset& dataset, Split& split, const std::vector<double>& keys, PartAt partOf)
{
    // One date cuts both classes. Otherwise each class is dealt by itself, lest a part get none of it.
    std::map<std::pair<bool, bool>, std::vector<Label*>> piles;
    for (Label& label : split.labels)
        piles[{dataset.log && dataset.log->entityOf(label.entity).kind == Kind::Seller,
               !split.isBy("time") && label.abusive}]
            .push_back(&label);
    for (const auto& pile : piles)
        deal(pile.second, keys, partOf);
}

bool takesMethod(const std::string& protocol)
{
    return protocol == "paper" || protocol == "supervised";
}

} // namespace

std::string splitMethodOf(const std::string& protocol, const std::string& method)
{
    if (protocol.empty() || protocol == "paper")
        return method;
    if (!method.empty() && !takesMethod(protocol))
        throw InputError("The protocol " + protocol +
                         " chooses its own nodes. Leave out --split, or use paper or supervised.");
    return method.empty() ? protocol : protocol + " " + method;
}

std::pair<std::string, std::string> protocolAndMethodOf(const std::string& name)
{
    const std::string first = name.substr(0, name.find(' '));
    if (std::ranges::count(protocols, first) == 0)
        return {"paper", name};
    return {first, name.substr(std::min(first.size() + 1, name.size()))};
}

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

Split makeSplit(const Dataset& dataset, const std::string& name, std::uint64_t seed,
                std::span<const Ring> rings)
{
    const RandomKey key = RandomKey(seed).fork("split");
    auto [protocol, method] = protocolAndMethodOf(name);
    if (!takesMethod(protocol)) {
        const bool knowsSome = protocol == "few-normals";
        Split split{protocol, knowsSome ? seed : 0, dataset.nodeLabels()};
        holdOutAllBut(knowsSome ? 0.15 : 0, split.labels, key);
        return split;
    }
    const std::vector<std::string> allowed = splitMethodsFor(dataset);
    if (method.empty())
        method = allowed.front();
    if (std::ranges::count(allowed, method) == 0)
        throw InputError(
            "This project has no split " + inQuotes(method) + ". Use " + listInWords(allowed, "or") +
            (method == "fixed" ? ", or import one with `lockstep import --split-file FILE -o PROJECT`."
                               : "."));
    Split split{splitMethodOf(protocol, method), method == "random" || method == "ring" ? seed : 0,
                dataset.nodeLabels()};
    if (method == "fixed") {
        std::erase_if(split.labels,
                      [&](const Label& label) { return !dataset.fixedParts.contains(label.entity); });
        for (Label& label : split.labels)
            label.part = dataset.fixedParts.at(label.entity);
    } else if (protocol == "supervised") {
        dealByClass(dataset, split, keysOf(dataset, method, key, rings), supervisedPartAt);
    } else if (!dataset.log) {
        split.labels = drawFromGraph(split.labels, key);
        std::ranges::sort(split.labels, {}, &Label::entity);
    } else if (method != "ids") {
        dealByClass(dataset, split, keysOf(dataset, method, key, rings), partAt);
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
