#pragma once

#include "core/base/Progress.h"
#include "core/evidence/market/OpenMarket.h"
#include "core/evidence/timing/ChanceModel.h"
#include "core/graph/Graph.h"
#include "core/project/Split.h"

namespace lockstep {

class RingSearch;

/// What the models derive from a dataset, each part computed once for all the runs that share it.
class ModelInputs {
public:
    /// It keeps the progress for the parts that are derived later, so any call may throw Stopped.
    explicit ModelInputs(std::shared_ptr<const Dataset> dataset, Progress progress = {});

    const Dataset& dataset() const { return *m_dataset; }
    const Labels& labels() const { return m_dataset->labels; }
    /// The imported one, or that of the log's sellers and reviewers.
    const AttributedGraph& graph();
    /// The same to change. It keeps no log's graph for that, which is large and quickly made.
    AttributedGraph copyOfGraph();
    /// Of that graph's columns.
    std::vector<std::string> featureNames();
    /// Throws InputError and Stopped.
    Split split(const std::string& method, std::uint64_t seed, const Progress& progress);

    struct Walked {
        std::uint64_t key = 0;
        Matrix embedding;
        double seconds = 0;
    };
    /// DeepWalk's embedding, which is made anew unless the key is that of the last call.
    const Walked& walked(std::uint64_t key, const std::function<Matrix()>& walk);

    // The rest throws InputError for a graph.
    const ReviewLog& log() const { return m_dataset->requireLog(); }
    const Activity& activity() const { return ofLog().activity; }
    const ChanceModel& chance() const { return ofLog().chance; }
    const std::vector<Crowd>& crowds() const { return ofLog().crowds; }
    const std::vector<Burst>& bursts() const { return ofLog().bursts; }
    const PerKind<std::vector<Feature>>& features();
    const OpenMarket& market();

    /// What grows from the `lockstep` seeds alone. No label has a part in it,
    /// and warnings still count as rings.
    struct Seeded {
        std::vector<Ring> rings;
        std::vector<Ring> explained;
        std::vector<Proposal> fruitfulSeeds;

        explicit Seeded(const RingSearch& search);
    };
    /// Throws Stopped.
    const Seeded& seeded(const Progress& progress);
    void setSeeded(const RingSearch& search) { m_seeded.emplace(search); }

private:
    struct OfLog {
        Activity activity;
        ChanceModel chance;
        std::vector<Crowd> crowds;
        std::vector<Burst> bursts;

        OfLog(const ReviewLog& log, const Progress& progress);
    };

    const OfLog& ofLog() const;

    std::shared_ptr<const Dataset> m_dataset;
    Progress m_progress;
    mutable std::unique_ptr<const OfLog> m_ofLog;
    std::unique_ptr<const AttributedGraph> m_graph;
    Walked m_walked;
    std::optional<PerKind<std::vector<Feature>>> m_features;
    std::optional<OpenMarket> m_market;
    std::optional<Seeded> m_seeded;
};

} // namespace lockstep
