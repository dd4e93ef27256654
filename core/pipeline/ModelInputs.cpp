#include "core/pipeline/ModelInputs.h"

#include "core/rings/RingSearch.h"
#include "core/rings/Seeds.h"

namespace lockstep {

ModelInputs::ModelInputs(std::shared_ptr<const Dataset> dataset)
    : m_dataset(std::move(dataset)),
      m_activity(log()),
      m_chance(m_activity),
      m_crowds(findCrowds(m_activity)),
      m_bursts(strongestBursts(m_crowds))
{
}

const PerKind<std::vector<Feature>>& ModelInputs::features()
{
    if (!m_features)
        m_features = measureBehaviour(m_activity, m_bursts);
    return *m_features;
}

const ModelInputs::Seeded& ModelInputs::seeded(const Progress& progress)
{
    if (!m_seeded) {
        RingSearch search(m_activity, m_chance);
        search.consider("lockstep", findSeeds(m_activity, m_chance, m_crowds, {}, progress).proposals,
                        progress);
        m_seeded = {search.patterns().rings, search.fruitfulProposals()};
    }
    return *m_seeded;
}

} // namespace lockstep
