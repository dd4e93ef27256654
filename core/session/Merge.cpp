#include "core/session/Merge.h"

#include "core/base/Error.h"
#include "core/casework/StandingVerdicts.h"
#include "core/project/Reindex.h"

namespace lockstep {
namespace {

Origin originOf(const Project& home, int index)
{
    const Decision& decision = home.journal[index];
    if (decision.origin)
        return *decision.origin;
    const Source& source = home.dataset->source;
    Origin origin{home.journal.predecessorsOf(index)};
    for (const Batch& batch : source.appended)
        if (cameBefore(batch, decision, index))
            origin.batches.push_back(batch.sha256);
    origin.moves =
        countOf(filtered(source.moves, [&](const Move& move) { return move.decisionsBefore <= index; }));
    return origin;
}

bool isSameRun(const Run& one, const Run& other)
{
    return std::tie(one.model, one.seed, one.settings, one.split.method, one.split.seed, one.scores,
                    one.graphScores) == std::tie(other.model, other.seed, other.settings, other.split.method,
                                                 other.split.seed, other.scores, other.graphScores);
}

bool haveSameReviews(const ReviewLog& one, const ReviewLog& other)
{
    return std::tie(one.reviewerIds, one.productIds, one.sellerIds, one.reviewer, one.product, one.seller,
                    one.time) == std::tie(other.reviewerIds, other.productIds, other.sellerIds,
                                          other.reviewer, other.product, other.seller, other.time);
}

} // namespace

void requireCopy(const Project& project, const Project& other, const std::string& name)
{
    const Dataset& own = *project.dataset;
    const Dataset& theirs = *other.dataset;
    if (own.source.sha256 != theirs.source.sha256 || !own.log != !theirs.log ||
        (!own.log && own.nodeCount() != theirs.nodeCount()))
        throw InputError(name + " is no copy of this project: it began with other data, from " +
                         theirs.source.name + ".");
    if (own.log && theirs.log->hasSellers && !own.log->hasSellers)
        throw InputError(name + " names its sellers, and this project does not. Attach the same catalogue "
                                "here, or merge the other way.");
}

std::vector<Decision> decisionsFrom(const Project& other, const Dataset& own, const Journal& journal)
{
    std::map<std::string, int> indices;
    for (int index = 0; index < journal.size(); ++index)
        indices[journal[index].id] = index;
    const std::vector<Move>& moves = own.source.moves;
    const auto isSame = [](const Move& one, const Move& two) {
        return std::tie(one.product, one.from, one.to) == std::tie(two.product, two.from, two.to);
    };
    const auto commonMoves = static_cast<int>(
        std::ranges::mismatch(moves, other.dataset->source.moves, isSame).in1 - moves.begin());

    std::vector<Decision> added;
    for (int index = 0; index < other.journal.size(); ++index) {
        if (!indices.try_emplace(other.journal[index].id, journal.size() + countOf(added)).second)
            continue;
        Decision decision = other.journal[index];
        decision.origin = originOf(other, index);
        decision.origin->moves = std::min(decision.origin->moves, commonMoves);
        if (decision.reverses >= 0)
            decision.reverses = indices.at(other.journal[decision.reverses].id);
        added.push_back(own.log->hasSellers && !other.log().hasSellers
                            ? withImplicitSellers(std::move(decision))
                            : std::move(decision));
    }
    return added;
}

Project withRunsFrom(const Project& other, Project project)
{
    const bool fits = !project.dataset->log || haveSameReviews(project.log(), other.log());
    std::map<int, int> ids;
    for (const auto& theirs : other.runs) {
        Run run = fits ? *theirs : reindexed(*theirs, other.log(), project.log());
        const auto same =
            std::ranges::find_if(project.runs, [&](const auto& known) { return isSameRun(*known, run); });
        run.id = ids[theirs->id] = same != project.runs.end() ? (*same)->id : project.nextRunId();
        run.continues = run.continues > 0 ? ids[run.continues] : 0;
        if (same == project.runs.end())
            project.runs.push_back(std::make_shared<const Run>(std::move(run)));
    }
    return project;
}

std::vector<std::string> batchesOnlyIn(const Project& other, const Project& project)
{
    std::vector<std::string> names;
    for (const Batch& batch : other.dataset->source.appended)
        if (std::ranges::count(project.dataset->source.appended, batch.sha256, &Batch::sha256) == 0)
            names.push_back(batch.name);
    return names;
}

} // namespace lockstep
