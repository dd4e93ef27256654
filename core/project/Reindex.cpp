#include "core/project/Reindex.h"

#include "core/log/ImplicitSeller.h"

#include <utility>

namespace lockstep {
namespace {

/// A product that stood in for its seller is never the seller of the same id.
std::optional<Entity> sameIn(const ReviewLog& to, const ReviewLog& from, Entity entity)
{
    const bool isRenamed = entity.kind == Kind::Seller && to.hasSellers && !from.hasSellers;
    return to.find(entity.kind, isRenamed ? implicitSellerOf(from.id(entity)) : from.id(entity));
}

std::optional<int> nodeIn(const ReviewLog& to, const ReviewLog& from, int node)
{
    const std::optional<Entity> same = sameIn(to, from, from.entityOf(node));
    return same ? std::optional(to.nodeOf(*same)) : std::nullopt;
}

std::vector<float> carriedScores(const std::vector<float>& scores, Kind kind, const ReviewLog& from,
                                 const ReviewLog& to)
{
    std::vector<float> result(to.count(kind), std::ranges::min(scores));
    for (int index = 0; index < countOf(scores); ++index)
        if (const std::optional<Entity> same = sameIn(to, from, {kind, index}))
            result[same->index] = scores[index];
    return result;
}

} // namespace

Dataset withLog(Dataset dataset, ReviewLog log)
{
    const std::shared_ptr<const ReviewLog> from =
        std::exchange(dataset.log, std::make_shared<const ReviewLog>(std::move(log)));
    const ReviewLog& to = *dataset.log;
    for (const Kind kind : allKinds) {
        for (Label& label : std::exchange(dataset.labels[kind], {})) {
            const std::string& id = from->ids(kind)[label.entity];
            if (const std::optional<Entity> same = sameIn(to, *from, {kind, label.entity})) {
                label.entity = same->index;
                dataset.labels[kind].push_back(std::move(label));
            } else {
                dataset.skippedLabelsOf[kind].push_back(
                    {"the earlier labels", countOf(dataset.skippedLabelsOf[kind]) + 1,
                     from->hasSellers == to.hasSellers || kind == Kind::Reviewer
                         ? "the log no longer has this " + to.noun(kind)
                         : "this product now has a seller",
                     id + (label.abusive ? ",1" : ",0")});
            }
        }
    }
    for (const auto& [node, part] : std::exchange(dataset.fixedParts, {}))
        if (const std::optional<int> same = nodeIn(to, *from, node))
            dataset.fixedParts[*same] = part;
    return dataset;
}

Run reindexed(const Run& run, const ReviewLog& from, const ReviewLog& to)
{
    Run kept{.id = run.id,
             .model = run.model,
             .settings = run.settings,
             .seed = run.seed,
             .device = run.device,
             .summary = run.summary,
             .history = run.history,
             .testAuc = run.testAuc,
             .name = run.name,
             .split = {run.split.method, run.split.seed},
             .continues = run.continues,
             .swept = run.swept,
             .changesSince = run.changesSince + 1};
    for (const Kind kind : allKinds) {
        kept.scores[kind] = carriedScores(run.scores[kind], kind, from, to);
        for (const auto& [name, scores] : run.otherScores[kind])
            kept.otherScores[kind][name] = carriedScores(scores, kind, from, to);
    }
    for (Label label : run.split.labels) {
        if (const std::optional<int> same = nodeIn(to, from, label.entity)) {
            label.entity = *same;
            kept.split.labels.push_back(std::move(label));
        }
    }
    return kept;
}

Decision withImplicitSellers(Decision decision)
{
    for (Decision::Entry& entry : decision.entries)
        if (entry.topic == Topic::Seller)
            entry.id = implicitSellerOf(entry.id);
    return decision;
}

} // namespace lockstep
