#include "core/base/Text.h"
#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

bool isSound(const History& history)
{
    const std::vector<int>& kept = history.keptEpochs;
    return history.values.columns == countOf(history.metrics) &&
           (kept.empty() || (countOf(kept) == history.values.rows && rises(kept) && kept.front() > 0 &&
                             kept.back() <= mostEpochs));
}

template <typename SomeRun, typename Visit>
void forEachRunArray(SomeRun& run, Visit visit)
{
    visit("metrics", run.history.metrics);
    visit("history", run.history.values);
    visit("history_epochs", run.history.keptEpochs);
    visit("scores/sellers", run.scores.sellers);
    visit("scores/reviewers", run.scores.reviewers);
    visit("scores/nodes", run.graphScores);
    visit("watched", run.watched);
    visit("embedding", run.embedding);
    visit("map", run.map);
}

template <typename SomeSnapshot, typename Visit>
void forEachArrayOfSnapshot(SomeSnapshot& snapshot, Visit visit)
{
    visit(std::format("snapshots/{}/embedding", snapshot.epoch), snapshot.embedding);
    visit(std::format("snapshots/{}/centres", snapshot.epoch), snapshot.centres);
    visit(std::format("snapshots/{}/radii", snapshot.epoch), snapshot.radii);
}

/// A node's code is 0 outside the split, and otherwise 2 for training, 4 for validation or 6 for the test,
/// plus 1 for an anomaly.
void writeSplitAndSnapshots(Arrays& arrays, const Run& run)
{
    std::vector<std::uint8_t> codes(run.split.labels.empty() ? 0 : run.split.labels.back().entity + 1);
    for (const Label& label : run.split.labels)
        codes[label.entity] =
            static_cast<std::uint8_t>(2 + 2 * static_cast<int>(label.part) + (label.abusive ? 1 : 0));
    arrays.write("split", codes);
    std::vector<int> epochs(run.snapshots.size());
    std::ranges::transform(run.snapshots, epochs.begin(), &Snapshot::epoch);
    arrays.write("snapshots/epochs", epochs);
    for (const Snapshot& snapshot : run.snapshots)
        forEachArrayOfSnapshot(
            snapshot, [&](const std::string& name, const auto& array) { arrays.write(name, array); });
}

void readSplitAndSnapshots(Arrays& arrays, const Dataset& dataset, Run& run)
{
    std::vector<std::uint8_t> codes;
    arrays.read("split", codes);
    expect(countOf(codes) <= dataset.nodeCount() &&
               std::ranges::all_of(codes, [](int code) { return code < 8; }),
           "a run's split does not fit the nodes");
    for (int node = 0; node < countOf(codes); ++node)
        if (codes[node] >= 2)
            run.split.labels.push_back({node, codes[node] % 2 == 1, static_cast<Part>(codes[node] / 2 - 1)});
    std::vector<int> epochs;
    arrays.read("snapshots/epochs", epochs);
    expect(allBelow(run.watched, dataset.nodeCount()) && std::ranges::is_sorted(run.watched) && rises(epochs),
           "a run's snapshots are out of order");
    for (const int epoch : epochs) {
        Snapshot& snapshot = run.snapshots.emplace_back(Snapshot{epoch});
        forEachArrayOfSnapshot(snapshot,
                               [&](const std::string& name, auto& array) { arrays.read(name, array); });
        expect(epoch >= 0 && snapshot.embedding.rows == countOf(run.watched) &&
                   snapshot.embedding.columns == run.snapshots.front().embedding.columns &&
                   snapshot.centres.columns == snapshot.embedding.columns &&
                   snapshot.centres.rows == (dataset.log ? 2 : 1) &&
                   countOf(snapshot.radii) == snapshot.centres.rows,
               "a snapshot does not fit its run");
    }
}

/// Proposals as flat arrays.
struct ProposalArrays {
    std::vector<int> reviewers;
    std::vector<int> sizes;
    std::vector<int> leads;

    template <typename Visit>
    void forEachRunArray(Visit visit)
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
        flat.leads.push_back(static_cast<int>(proposal.kind));
    }
    flat.forEachRunArray([&](const char* name, const auto& array) { arrays.write(name, array); });
}

std::vector<Proposal> readProposals(Arrays& arrays, const ReviewLog& log)
{
    ProposalArrays flat;
    flat.forEachRunArray([&](const char* name, auto& array) { arrays.read(name, array); });
    expect(flat.leads.size() == flat.sizes.size() &&
               allBelow(flat.leads, static_cast<int>(SeedKind::Block) + 1) &&
               allBelow(flat.reviewers, log.count(Kind::Reviewer)) &&
               allBelow(flat.sizes, countOf(flat.reviewers) + 1) &&
               std::reduce(flat.sizes.begin(), flat.sizes.end(), std::int64_t{0}) ==
                   std::ssize(flat.reviewers),
           "a run's proposals do not fit the reviews");
    std::vector<Proposal> proposals;
    for (auto next = flat.reviewers.begin(); const int size : flat.sizes) {
        proposals.push_back({{next, next + size}, static_cast<SeedKind>(flat.leads[proposals.size()])});
        next += size;
    }
    return proposals;
}

void readRunDetails(SQLite::Database& database, const Dataset& dataset, Run& run)
{
    const ReviewLog none;
    const ReviewLog& log = dataset.log ? *dataset.log : none;
    forEachRow(
        database, "SELECT key, value FROM run_settings WHERE run = ?",
        [&](ResultRow row) { run.settings.insert({row.text(), row.text()}); }, run.id);
    Arrays arrays(database, std::format("runs/{}/", run.id));
    forEachRunArray(run, [&](const char* name, auto& array) { arrays.read(name, array); });
    Arrays weights(database, std::format("runs/{}/weights/", run.id));
    for (const std::string& name : weights.names())
        weights.read(name, run.weights[name]);
    run.proposals = readProposals(arrays, log);
    readSplitAndSnapshots(arrays, dataset, run);
    for (const Kind kind : allKinds) {
        Arrays others(database, std::format("runs/{}/other_scores/{}/", run.id, keyOf(kind)));
        for (const std::string& name : others.names()) {
            others.read(name, run.otherScores[kind][name]);
            expect(countOf(run.otherScores[kind][name]) == log.count(kind),
                   "a run's scores do not fit the reviews");
        }
    }

    const auto hasRowPerNode = [&](const Matrix& matrix) {
        return matrix.empty() || matrix.rows == dataset.nodeCount();
    };
    expect(countOf(run.graphScores) == dataset.nodeCount() - log.nodeCount() &&
               countOf(run.scores.sellers) == log.count(Kind::Seller) &&
               countOf(run.scores.reviewers) == log.count(Kind::Reviewer) && hasRowPerNode(run.embedding) &&
               hasRowPerNode(run.map) && (run.map.empty() || run.map.columns == 2) &&
               allFinite(run.map.values) &&
               std::ranges::none_of(run.nodeScores(), [](float score) { return std::isnan(score); }) &&
               isSound(run.history),
           std::format("run {} does not fit the reviews", run.id));
}

void writeArrays(SQLite::Database& database, const Run& run, int id)
{
    Arrays arrays(database, std::format("runs/{}/", id));
    forEachRunArray(run, [&](const char* name, const auto& array) { arrays.write(name, array); });
    for (const auto& [name, matrix] : run.weights)
        arrays.write("weights/" + name, matrix);
    writeProposals(arrays, run.proposals);
    writeSplitAndSnapshots(arrays, run);
    for (const Kind kind : allKinds)
        for (const auto& [name, scores] : run.otherScores[kind])
            arrays.write(std::format("other_scores/{}/{}", keyOf(kind), name), scores);
}

} // namespace

int appendRun(SQLite::Database& database, const Run& run, std::optional<int> wanted)
{
    Insert(database, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")(
        wanted, run.model, static_cast<std::int64_t>(run.seed), run.device, keyOf(run.summary.ending),
        run.summary.keptEpoch, run.summary.seconds, run.testAuc, run.mapFitted, run.name, run.split.method,
        static_cast<std::int64_t>(run.split.seed), run.continues, join(run.swept, " "),
        run.summary.scoringSeconds, run.summary.parameters, run.summary.hiddenUnits, run.summary.deadUnits,
        run.changesSince);
    const auto id = static_cast<int>(database.getLastInsertRowid());

    for (const auto& [key, value] : run.settings)
        Insert(database, "INSERT INTO run_settings VALUES (?, ?, ?)")(id, key, value);

    writeArrays(database, run, id);
    return id;
}

void replaceResults(SQLite::Database& database, const Run& run)
{
    Insert(database, "UPDATE runs SET map_fitted = ?, changes_since = ? WHERE id = ?")(
        run.mapFitted, run.changesSince, run.id);
    Arrays(database, std::format("runs/{}/", run.id)).removeAll();
    writeArrays(database, run, run.id);
}

void renameRun(SQLite::Database& database, int id, const std::string& name)
{
    Insert(database, "UPDATE runs SET name = ? WHERE id = ?")(name, id);
}

void deleteRun(SQLite::Database& database, int id)
{
    Insert(database, "DELETE FROM runs WHERE id = ?")(id);
    Arrays(database, std::format("runs/{}/", id)).removeAll();
}

std::vector<std::shared_ptr<const Run>> readRuns(SQLite::Database& database, const Dataset& dataset,
                                                 std::span<const std::shared_ptr<const Run>> known)
{
    std::vector<std::shared_ptr<const Run>> runs;
    forEachRow(database,
               "SELECT id, model, seed, device, ending, kept_epoch, seconds, test_auc, map_fitted, name, "
               "split, split_seed, continues, swept, scoring_seconds, parameters, hidden_units, dead_units, "
               "changes_since "
               "FROM runs ORDER BY id",
               [&](ResultRow row) {
                   Run run{.id = row.count(),
                           .model = row.text(),
                           .seed = static_cast<std::uint64_t>(row.large()),
                           .device = row.text(),
                           .summary = {fromKey<Ending>(endingKeys, row.text()), row.count(), row.real()}};
                   run.testAuc = row.maybe<double>();
                   run.mapFitted = row.count();
                   run.name = row.text();
                   run.split = {row.text(), static_cast<std::uint64_t>(row.large())};
                   run.continues = row.count();
                   run.swept = filtered(split(row.text(), ' '),
                                        [](const std::string& name) { return !name.empty(); });
                   run.summary.scoringSeconds = row.real();
                   run.summary.parameters = row.large();
                   run.summary.hiddenUnits = row.count();
                   run.summary.deadUnits = row.count();
                   run.changesSince = row.count();
                   // An id is given again after its run is deleted, but no two runs take exactly as long.
                   const auto identityOf = [](const Run& one) {
                       return std::tie(one.id, one.model, one.name, one.summary);
                   };
                   if (const auto same = std::ranges::lower_bound(known, run.id, {}, &Run::id);
                       same != known.end() && identityOf(**same) == identityOf(run)) {
                       runs.push_back(*same);
                       return;
                   }
                   readRunDetails(database, dataset, run);
                   runs.push_back(std::make_shared<const Run>(std::move(run)));
               });
    return runs;
}

} // namespace lockstep
