#include "core/session/Import.h"

#include "core/base/Text.h"
#include "core/casework/RingIds.h"
#include "core/casework/Workbench.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/graphs/NodeValues.h"
#include "core/io/logs/LabelReader.h"
#include "core/io/logs/LogReader.h"
#include "core/io/logs/SideTableReader.h"
#include "core/log/ImplicitSeller.h"
#include "core/project/PreviousFindings.h"
#include "core/project/Reindex.h"

namespace lockstep {
namespace {

PreviousFindings previousFindingsOf(const Project& project)
{
    const Workbench bench(project);
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const ReviewLog& log = project.log();
    PreviousFindings previous{countOf(project.dataset->source.appended),
                              knownOutlines(log, project.findings.get(), project.journal)};
    for (const Ring& ring : findings.values().rings) {
        previous.rings.push_back(ring.id);
        for (const Kind kind : allKinds)
            for (const int index : ring.distinct(log.column(kind)))
                if (findings.isFlagged({kind, index}) || ring.isClearedWithSellers)
                    previous.flagged[kind].push_back(log.ids(kind)[index]);
    }
    for (std::vector<std::string>* ids :
         {&previous.rings, &previous.flagged.sellers, &previous.flagged.reviewers})
        sortUnique(*ids);
    return previous;
}

/// What was new at the last analysis stays so until more reviews follow a whole one.
std::shared_ptr<const PreviousFindings> nextPreviousFindings(const Project& project, bool addsReviews,
                                                             bool namesSellers)
{
    const std::shared_ptr<const PreviousFindings>& last = project.dataset->previous;
    if (!project.findings && !last)
        return nullptr;
    PreviousFindings next = project.findings ? previousFindingsOf(project) : *last;
    if (last && project.findings && !(addsReviews && project.findings->complete))
        next = {last->batches, next.groups, last->rings, last->flagged};
    if (namesSellers)
        std::ranges::transform(next.flagged.sellers, next.flagged.sellers.begin(), implicitSellerOf);
    return std::make_shared<const PreviousFindings>(std::move(next));
}

/// The products of which the new log gives earlier reviews to a seller that the old one did not.
std::vector<Move> movesBetween(const Dataset& before, const ReviewLog& after, int decisions)
{
    const auto offersOf = [lastBatch = countOf(before.source.appended)](const ReviewLog& log) {
        std::vector<std::pair<int, int>> offers; // a product and a seller
        for (int review = 0; review < log.size(); ++review)
            if (log.batchOf(review) <= lastBatch)
                offers.emplace_back(log.product[review], log.seller[review]);
        sortUnique(offers);
        return offers;
    };
    const ReviewLog& old = *before.log;
    const auto earlier = offersOf(old);
    std::vector<Move> moves;
    for (const auto& [product, seller] : offersOf(after)) {
        const std::pair asItWas(
            old.findProduct(after.productIds[product]).value_or(-1),
            old.find(Kind::Seller, after.sellerIds[seller]).value_or(Entity{Kind::Seller, -1}).index);
        if (std::ranges::binary_search(earlier, asItWas))
            continue;
        const auto offer = std::ranges::lower_bound(earlier, std::pair(asItWas.first, 0));
        const bool wasOffered = offer != earlier.end() && offer->first == asItWas.first;
        moves.push_back({after.productIds[product], wasOffered ? old.sellerIds[offer->second] : "",
                         after.sellerIds[seller], decisions});
    }
    return moves;
}

Journal withImplicitSellers(const Journal& journal)
{
    std::vector<Decision> decisions(journal.size());
    for (int index = 0; index < journal.size(); ++index)
        decisions[index] = lockstep::withImplicitSellers(journal[index]);
    Journal renamed;
    renamed.addAll(std::move(decisions));
    return renamed;
}

std::shared_ptr<const ReviewLog> joined(const ReviewLog& log, SideTables tables)
{
    return std::make_shared<const ReviewLog>(withSideTables(log, std::move(tables)));
}

/// What side tables gave the log is made anew for the longer one.
Dataset extendedWithSides(Dataset dataset, const Paths& files, const ImportOptions& options,
                          const Progress& progress)
{
    const SideTables sides = dataset.requireLog().sides;
    if (sides.tables().empty())
        return extendLog(dataset, files, options, progress);
    dataset.log = joined(*dataset.log, {});
    dataset = extendLog(dataset, files, options, progress);
    dataset.log = joined(*dataset.log, sides);
    return dataset;
}

bool haveSameTraces(const ReviewLog& one, const ReviewLog& other)
{
    return std::ranges::equal(
        one.keptColumns, other.keptColumns, [](const KeptColumn& a, const KeptColumn& b) {
            return std::tie(a.trace, a.values, a.codes) == std::tie(b.trace, b.values, b.codes);
        });
}

} // namespace

Project withSideTable(Project project, const ImportOptions& options, const Progress& progress)
{
    const ReviewLog& log = project.log();
    SideTables sides = log.sides;
    if (!options.detach.empty() && !sides.remove(options.detach))
        throw InputError("No table named " + inQuotes(options.detach) +
                         " is attached. `lockstep info PROJECT` lists those that are.");
    if (!options.attach.empty())
        sides.add(readSideTable(options, log, progress));
    const auto dataset = std::make_shared<Dataset>(*project.dataset);
    dataset->log = joined(log, std::move(sides));
    ++dataset->source.revision;
    if (!haveSameTraces(log, *dataset->log)) {
        dataset->previous = nextPreviousFindings(project, false, false);
        project.findings = nullptr;
    } else if (project.findings) {
        project.findings =
            std::make_shared<const Findings>(*project.findings); // they are stored anew with the log
    }
    project.dataset = dataset;
    return project;
}

Dataset readInput(const Paths& files, const ImportOptions& options, const Progress& progress)
{
    if (std::ranges::any_of(files, [&](const auto& file) { return isGraphInput(file, options); })) {
        if (files.size() > 1 || !options.catalog.empty())
            throw InputError("A graph is read from one file, with --edges FILE if that is a table of nodes. "
                             "Leave out the rest.");
        return readGraph(files.front(), options, progress);
    }
    Dataset dataset = readLogs(files, options, progress);
    if (!options.split.empty())
        attachSplit(dataset, options);
    return dataset;
}

Project extended(Project project, const Paths& files, const ImportOptions& options, const Progress& progress)
{
    const Dataset& earlier = *project.dataset;
    const bool changesLog =
        !files.empty() || !options.catalog.empty() || (options.choosesTraces() && options.attach.empty());
    if (!changesLog && options.labels.empty() && options.split.empty())
        return project;
    const auto dataset = std::make_shared<Dataset>(
        changesLog ? extendedWithSides(earlier, files, options, progress) : earlier);
    if (!changesLog && !options.labels.empty())
        attachLabels(*dataset, options);
    if (!options.split.empty())
        attachSplit(*dataset, options);

    if (changesLog) {
        if (!files.empty())
            dataset->source.appended.back().decisionsBefore = project.journal.size();
        const bool namesSellers = dataset->log->hasSellers && !earlier.log->hasSellers;
        dataset->previous = nextPreviousFindings(project, !files.empty(), namesSellers);
        if (namesSellers)
            project.journal = withImplicitSellers(project.journal);
        else if (dataset->log->hasSellers)
            append(dataset->source.moves, movesBetween(earlier, *dataset->log, project.journal.size()));
        project.findings = nullptr;
        for (std::shared_ptr<const Run>& run : project.runs)
            run = std::make_shared<const Run>(reindexed(*run, *earlier.log, *dataset->log));
    } else if (project.findings && dataset->labels != earlier.labels) {
        auto outdated = std::make_shared<Findings>(*project.findings);
        outdated->complete = false;
        project.findings = std::move(outdated);
    }
    project.dataset = dataset;
    return project;
}

} // namespace lockstep
