#pragma once

// These figures show a network's embedding at one stage of its training. Their keys are places among the
// run's watched nodes. A followed node that is not among those comes after them, and shows only at the kept
// epoch.

#include "core/casework/FindingsIndex.h"
#include "core/training/Playback.h"
#include "views/Figure.h"

namespace lockstep {

/// What the points are coloured by: the labels or, in a log without any, the flags.
class NodeLooks {
public:
    /// `findings` may be null.
    NodeLooks(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const FindingsIndex> findings);

    const Dataset& dataset() const { return *m_dataset; }
    Ink inkOf(int node) const { return {m_roles[node]}; }
    /// The classes that there are.
    const std::vector<LegendEntry>& legend() const { return m_legend; }
    QStringList describe(int node) const;

private:
    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    std::vector<Ink::Role> m_roles;
    std::vector<LegendEntry> m_legend;
};

using LooksPointer = std::shared_ptr<const NodeLooks>;

/// "Raw features", "Untrained", "Epoch 500".
QString stageName(int epoch);

/// The frame's t-SNE with each class's density along both axes. The followed node is
/// joined to its neighbours in the graph, and its 20 nearest in the real embedding are ringed.
FigurePointer frameFigure(const Run& run, const Frame& frame, const LooksPointer& looks,
                          std::optional<int> followed = {});

/// That of the last snapshot up to this one, or else of the first.
int snapshotEpochOf(const Run& run, int epoch);
/// The followed node's key at that epoch, if it is on show.
std::vector<int> followedKeys(const Run& run, int node, int epoch);

/// The last snapshot up to this epoch, with each node at its true distance from the centre. Of a log's two
/// spheres, it shows that of the followed node, or else the sellers'.
FigurePointer sphereFigure(const Run* run, int epoch, const LooksPointer& looks,
                           std::optional<int> followed = {});

} // namespace lockstep
