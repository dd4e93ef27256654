#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/data/Features.h"
#include "core/data/Ring.h"
#include "core/rings/ChanceModel.h"

namespace lockstep {

/// What the models derive from a dataset, each part computed once for all the runs that share it.
class ModelInputs {
public:
    explicit ModelInputs(std::shared_ptr<const Dataset> dataset);

    const ReviewLog& log() const { return *m_dataset->log; }
    const Labels& labels() const { return m_dataset->labels; }
    const Activity& activity() const { return m_activity; }
    const ChanceModel& chance() const { return m_chance; }
    const std::vector<Crowd>& crowds() const { return m_crowds; }
    const std::vector<Burst>& bursts() const { return m_bursts; }
    const PerKind<std::vector<Feature>>& features();

    /// What grows from the `lockstep` seeds alone. No label has a part in it, and warnings still count as
    /// rings.
    struct Seeded {
        std::vector<Ring> rings;
        std::vector<Proposal> fruitfulSeeds;
    };
    /// Throws Stopped.
    const Seeded& seeded(const Progress& progress);
    void setSeeded(Seeded seeded) { m_seeded = std::move(seeded); }

private:
    std::shared_ptr<const Dataset> m_dataset;
    Activity m_activity;
    ChanceModel m_chance;
    std::vector<Crowd> m_crowds;
    std::vector<Burst> m_bursts;
    std::optional<PerKind<std::vector<Feature>>> m_features;
    std::optional<Seeded> m_seeded;
};

} // namespace lockstep
