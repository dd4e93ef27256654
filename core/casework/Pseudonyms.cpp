#include "core/casework/Pseudonyms.h"

#include "core/graph/Graph.h"

#include <format>

namespace lockstep {
namespace {

/// Numbered in the order in which they first stand in `order`.
std::vector<std::string> numbered(int count, std::span<const int> order, std::string_view stem)
{
    std::vector<std::string> ids(count);
    for (int number = 0; const int index : order)
        if (ids[index].empty())
            ids[index] = std::format("anon-{}{}", stem, ++number);
    return ids;
}

KeptColumn safeColumn(const KeptColumn& real, int place)
{
    KeptColumn column{real.name == KeptColumn::verified ? real.name
                                                        : std::format("kept column {}", place + 1),
                      numbered(countOf(real.values), real.codes, "v"),
                      real.codes,
                      real.isMode,
                      real.role,
                      real.trace};
    for (int value = 0; value < countOf(real.values); ++value)
        if (const std::string& text = real.values[value]; text.empty() || text == "yes" || text == "no")
            column.values[value] = text;
    return column;
}

ReviewLog safeLog(const FindingsIndex& findings)
{
    const ReviewLog& real = findings.log();
    ReviewLog log{.reviewerIds = numbered(real.count(Kind::Reviewer), findings.order(Kind::Reviewer), "r"),
                  .productIds = numbered(countOf(real.productIds),
                                         real.hasSellers ? real.product : findings.order(Kind::Seller), "p"),
                  .sellerIds = numbered(real.count(Kind::Seller), findings.order(Kind::Seller),
                                        real.hasSellers ? "s" : "p"),
                  .hasSellers = real.hasSellers,
                  .scale = real.scale,
                  .reviewer = real.reviewer,
                  .product = real.product,
                  .seller = real.seller,
                  .rating = real.rating,
                  .time = real.time,
                  .text = real.text,
                  .batch = real.batch};
    for (const KeptColumn& column : real.keptColumns)
        log.keptColumns.push_back(safeColumn(column, countOf(log.keptColumns)));
    return log;
}

ImportedGraph safeGraph(const ImportedGraph& real)
{
    const auto names = [](int count, std::string_view stem) {
        return numbered(count, indicesUpTo(count), stem);
    };
    ImportedGraph graph;
    graph.ids = names(real.nodeCount(), "n");
    graph.classNames = names(countOf(real.classNames), "c");
    graph.classes = real.classes;
    graph.normalClass = real.normalClass;
    graph.edges = real.edges;
    graph.features = real.features;
    return graph;
}

std::vector<Label> safeLabels(std::span<const Label> real)
{
    std::vector<Label> labels;
    labels.reserve(real.size());
    for (const Label& label : real)
        labels.push_back({label.entity, label.abusive, label.part});
    return labels;
}

Dataset safeDataset(const Workbench& bench)
{
    const Dataset& real = *bench.project().dataset;
    Dataset dataset{.source = {.name = withheld,
                               .sha256 = real.source.sha256,
                               .madeUp = real.source.madeUp,
                               .rowsMerged = real.source.rowsMerged,
                               .rejected = std::vector<RejectedRow>(real.source.rejected.size())},
                    .fixedParts = real.fixedParts};
    for (const Batch& batch : real.source.appended)
        dataset.source.appended.push_back(
            {.name = withheld, .sha256 = batch.sha256, .decisionsBefore = batch.decisionsBefore});
    for (const Kind kind : allKinds)
        dataset.labels[kind] = safeLabels(real.labels[kind]);
    if (real.graph)
        dataset.graph = std::make_shared<const ImportedGraph>(safeGraph(*real.graph));
    else
        dataset.log = std::make_shared<const ReviewLog>(safeLog(bench.requireFindingsIndex()));
    return dataset;
}

/// Its settings are numbers and Lockstep's own words, since the model has checked them.
Run safeRun(const Run& real)
{
    return {.id = real.id,
            .model = real.model,
            .settings = real.settings,
            .seed = real.seed,
            .device = real.device,
            .summary = real.summary,
            .history = real.history,
            .testAuc = real.testAuc,
            .scores = real.scores,
            .proposals = real.proposals,
            .weights = real.weights,
            .embedding = real.embedding,
            .map = real.map,
            .mapFitted = real.mapFitted,
            .split = {real.split.method, real.split.seed, safeLabels(real.split.labels)},
            .continues = real.continues,
            .swept = real.swept,
            .graphScores = real.graphScores,
            .watched = real.watched,
            .snapshots = real.snapshots,
            .changesSince = real.changesSince};
}

class SafeDecisions {
public:
    SafeDecisions(const ReviewLog& real, const ReviewLog& safe) : m_real(real), m_safe(safe) {}

    Decision operator()(const Decision& real)
    {
        Decision decision{.action = real.action,
                          .status = real.status,
                          .ring = real.ring,
                          .newRing = real.newRing,
                          .reverses = real.reverses,
                          .note = real.note.empty() ? "" : withheld,
                          .analyst = numberOf(real.analyst, m_analysts, "analyst "),
                          .time = real.time,
                          .id = real.id,
                          .detail = real.detail.empty() ? ""
                                    : real.action == Action::Assign || real.action == Action::Return
                                        ? numberOf(real.detail, m_analysts, "analyst ")
                                        : withheld,
                          .refers = real.refers,
                          .day = real.day,
                          .origin = real.origin};
        for (const Decision::Entry& entry : real.entries) {
            decision.entries.push_back({entry.topic, idOf(entry), entry.score, entry.rank});
            for (const FrozenReview& review : entry.reviews) {
                const std::optional<int> product = m_real.findProduct(review.product);
                decision.entries.back().reviews.push_back(
                    {idOf(Kind::Reviewer, review.reviewer), product ? m_safe.productIds[*product] : withheld,
                     idOf(Kind::Seller, review.seller), review.rating, review.time});
            }
        }
        return decision;
    }

private:
    static std::string numberOf(const std::string& name, std::map<std::string, int>& numbers,
                                const char* stem)
    {
        return stem + std::to_string(numbers.try_emplace(name, countOf(numbers) + 1).first->second);
    }

    std::string idOf(const Decision::Entry& entry)
    {
        if (entry.topic == Topic::Ring || entry.topic == Topic::Case)
            return entry.id;
        return entry.topic == Topic::Review
                   ? numberOf(entry.id, m_reviews, "anon-review")
                   : idOf(entry.topic == Topic::Seller ? Kind::Seller : Kind::Reviewer, entry.id);
    }

    std::string idOf(Kind kind, const std::string& id)
    {
        const std::optional<Entity> entity = m_real.find(kind, id);
        return entity ? m_safe.id(*entity) : numberOf(id, m_gone, "anon-gone");
    }

    const ReviewLog& m_real;
    const ReviewLog& m_safe;
    std::map<std::string, int> m_analysts;
    std::map<std::string, int> m_reviews;
    std::map<std::string, int> m_gone; ///< ids that the log no longer has
};

} // namespace

Workbench withPseudonyms(const Workbench& bench)
{
    const Project& real = bench.project();
    // The findings are numbers, indices, keys and the rings' own ids.
    Project project{.dataset = std::make_shared<const Dataset>(safeDataset(bench)),
                    .findings = real.findings};
    for (const auto& run : real.runs)
        project.runs.push_back(std::make_shared<const Run>(safeRun(*run)));
    if (project.dataset->log) {
        SafeDecisions safe(real.log(), project.log());
        std::vector<Decision> decisions(real.journal.size());
        for (const int index : real.journal.order())
            decisions[index] = safe(real.journal[index]);
        project.journal.addAll(std::move(decisions));
    }
    return bench.retold(std::move(project));
}

Subject withPseudonyms(const Subject& subject)
{
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    if (list == nullptr)
        return subject;
    Shortlist safe{.title = (*list)->isCase() ? "Case " + (*list)->caseId : "A list",
                   .reviews = (*list)->reviews,
                   .caseId = (*list)->caseId};
    std::tie(safe.nodes, safe.rings, safe.narrowsQueue) =
        std::tie((*list)->nodes, (*list)->rings, (*list)->narrowsQueue);
    return std::make_shared<const Shortlist>(std::move(safe));
}

} // namespace lockstep
