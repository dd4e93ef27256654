#include "core/training/ModelInputs.h"

#include "core/base/Stopwatch.h"
#include "core/evidence/RingSearch.h"
#include "core/evidence/timing/Seeds.h"

namespace lockstep {

ModelInputs::OfLog::OfLog(const ReviewLog& log, const Progress& progress)
    : activity(log, progress),
      chance(activity),
      crowds(findCrowds(activity, progress)),
      bursts(strongestBursts(crowds))
{
}

ModelInputs::ModelInputs(std::shared_ptr<const Dataset> dataset, Progress progress)
    : m_dataset(std::move(dataset)), m_progress(std::move(progress))
{
}

const ModelInputs::OfLog& ModelInputs::ofLog() const
{
    if (!m_ofLog) {
        m_progress.checkpoint("Arranging the reviews", 0);
        m_ofLog = std::make_unique<const OfLog>(log(), m_progress);
    }
    return *m_ofLog;
}

const AttributedGraph& ModelInputs::graph()
{
    if (m_dataset->graph)
        return *m_dataset->graph;
    if (!m_graph)
        m_graph = std::make_unique<const AttributedGraph>(sellerReviewerGraph(log(), features()));
    return *m_graph;
}

AttributedGraph ModelInputs::copyOfGraph()
{
    return m_dataset->graph ? AttributedGraph(graph()) : sellerReviewerGraph(log(), features());
}

std::vector<std::string> ModelInputs::featureNames()
{
    if (m_dataset->log)
        return columnNames(features());
    std::vector<std::string> names(graph().features.columns);
    for (int column = 0; column < countOf(names); ++column)
        names[column] = m_dataset->graph->featureName(column);
    return names;
}

Split ModelInputs::split(const std::string& method, std::uint64_t seed, const Progress& progress)
{
    return makeSplit(*m_dataset, method, seed,
                     method.ends_with("ring") && m_dataset->log ? seeded(progress).rings
                                                                : std::span<const Ring>());
}

const ModelInputs::Walked& ModelInputs::walked(std::uint64_t key, const std::function<Matrix()>& walk)
{
    if (const Stopwatch stopwatch; m_walked.embedding.empty() || m_walked.key != key)
        m_walked = {key, walk(), stopwatch.seconds()};
    return m_walked;
}

const PerKind<std::vector<Feature>>& ModelInputs::features()
{
    if (!m_features)
        m_features = measureBehaviour(activity(), bursts(), m_progress);
    return *m_features;
}

const OpenMarket& ModelInputs::market()
{
    if (!m_market)
        m_market = measureMarket(activity(), seeded(m_progress).explained, m_progress);
    return *m_market;
}

ModelInputs::Seeded::Seeded(const RingSearch& search) : fruitfulSeeds(search.fruitfulProposals())
{
    Patterns patterns = search.patterns();
    rings = std::move(patterns.rings);
    explained = std::move(patterns.explained);
}

const ModelInputs::Seeded& ModelInputs::seeded(const Progress& progress)
{
    if (!m_seeded) {
        RingSearch search(activity(), chance());
        search.consider("lockstep", findSeeds(activity(), chance(), crowds(), {}, progress).proposals,
                        progress);
        setSeeded(search);
    }
    return m_seeded.value();
}

} // namespace lockstep
