#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

template <typename SomeRun, typename Visit>
void forEachArray(SomeRun& run, Visit visit)
{
    visit("metrics", run.history.metrics);
    visit("history", run.history.values);
    visit("scores/sellers", run.scores.sellers);
    visit("scores/reviewers", run.scores.reviewers);
    visit("embedding", run.embedding);
    visit("map", run.map);
}

Ending endingFromKey(const std::string& key)
{
    for (const Ending ending :
         {Ending::Running, Ending::Completed, Ending::NoImprovement, Ending::Stopped, Ending::Diverged})
        if (keyOf(ending) == key)
            return ending;
    throw Damaged("a run has an unknown ending");
}

/// Proposals as flat arrays.
struct ProposalArrays {
    std::vector<int> reviewers;
    std::vector<int> sizes;
    std::vector<int> leads;

    template <typename Visit>
    void forEachArray(Visit visit)
    {
        visit("proposals/reviewers", reviewers);
        visit("proposals/sizes", sizes);
        visit("proposals/leads", leads);
    }
};

void writeProposals(Arrays& arrays, std::span<const Proposal> proposals)
{
    ProposalArrays flat;
    for (const Proposal& proposal : proposals) {
        std::ranges::copy(proposal.reviewers, std::back_inserter(flat.reviewers));
        flat.sizes.push_back(countOf(proposal.reviewers));
        flat.leads.push_back(static_cast<int>(proposal.lead));
    }
    flat.forEachArray([&](const char* name, const auto& array) { arrays.write(name, array); });
}

std::vector<Proposal> readProposals(Arrays& arrays, const ReviewLog& log)
{
    ProposalArrays flat;
    flat.forEachArray([&](const char* name, auto& array) { arrays.read(name, array); });
    expect(
        flat.leads.size() == flat.sizes.size() && allBelow(flat.leads, static_cast<int>(Lead::Block) + 1) &&
            allBelow(flat.reviewers, log.count(Kind::Reviewer)) &&
            allBelow(flat.sizes, countOf(flat.reviewers) + 1) &&
            std::reduce(flat.sizes.begin(), flat.sizes.end(), std::int64_t{0}) == std::ssize(flat.reviewers),
        "a run's proposals do not fit the reviews");
    std::vector<Proposal> proposals;
    for (auto next = flat.reviewers.begin(); const int size : flat.sizes) {
        proposals.push_back({{next, next + size}, static_cast<Lead>(flat.leads[proposals.size()])});
        next += size;
    }
    return proposals;
}

void readRunDetails(SQLite::Database& database, const ReviewLog& log, Run& run)
{
    forEachRow(
        database, "SELECT key, value FROM run_settings WHERE run = ?",
        [&](Row row) { run.settings.insert({row.text(), row.text()}); }, run.id);
    Arrays arrays(database, std::format("runs/{}/", run.id));
    forEachArray(run, [&](const char* name, auto& array) { arrays.read(name, array); });
    Arrays weights(database, std::format("runs/{}/weights/", run.id));
    for (const std::string& name : weights.names())
        weights.read(name, run.weights[name]);
    run.proposals = readProposals(arrays, log);
    for (const Kind kind : allKinds) {
        Arrays others(database, std::format("runs/{}/other_scores/{}/", run.id, keyOf(kind)));
        for (const std::string& name : others.names()) {
            others.read(name, run.otherScores[kind][name]);
            expect(countOf(run.otherScores[kind][name]) == log.count(kind),
                   "a run's scores do not fit the reviews");
        }
    }

    const auto hasRowPerNode = [&](const Matrix& matrix) {
        return matrix.empty() || matrix.rows == log.nodeCount();
    };
    expect(countOf(run.scores.sellers) == log.count(Kind::Seller) &&
               countOf(run.scores.reviewers) == log.count(Kind::Reviewer) && hasRowPerNode(run.embedding) &&
               hasRowPerNode(run.map) && (run.map.empty() || run.map.columns == 2) &&
               allFinite(run.map.values) && run.history.values.columns == countOf(run.history.metrics),
           std::format("run {} does not fit the reviews", run.id));
}

} // namespace

int appendRun(SQLite::Database& database, const Run& run)
{
    Insert(database, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")(
        run.model, static_cast<std::int64_t>(run.seed), run.device, keyOf(run.summary.ending),
        run.summary.keptEpoch, run.summary.seconds, run.testAuc, run.mapFitted);
    const auto id = static_cast<int>(database.getLastInsertRowid());

    for (const auto& [key, value] : run.settings)
        Insert(database, "INSERT INTO run_settings VALUES (?, ?, ?)")(id, key, value);

    Arrays arrays(database, std::format("runs/{}/", id));
    forEachArray(run, [&](const char* name, const auto& array) { arrays.write(name, array); });
    for (const auto& [name, matrix] : run.weights)
        arrays.write("weights/" + name, matrix);
    writeProposals(arrays, run.proposals);
    for (const Kind kind : allKinds)
        for (const auto& [name, scores] : run.otherScores[kind])
            arrays.write(std::format("other_scores/{}/{}", keyOf(kind), name), scores);
    return id;
}

std::vector<std::shared_ptr<const Run>> readRuns(SQLite::Database& database, const ReviewLog& log)
{
    std::vector<std::shared_ptr<const Run>> runs;
    forEachRow(database,
               "SELECT id, model, seed, device, ending, kept_epoch, seconds, test_auc, map_fitted FROM runs "
               "ORDER BY id",
               [&](Row row) {
                   Run run{.id = row.whole(),
                           .model = row.text(),
                           .seed = static_cast<std::uint64_t>(row.large()),
                           .device = row.text(),
                           .summary = {endingFromKey(row.text()), row.whole(), row.real()}};
                   run.testAuc = row.maybe<double>();
                   run.mapFitted = row.whole();
                   readRunDetails(database, log, run);
                   runs.push_back(std::make_shared<const Run>(std::move(run)));
               });
    return runs;
}

} // namespace lockstep
