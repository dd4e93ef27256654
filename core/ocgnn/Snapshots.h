#pragma once

// This file chooses the epochs at which a network's embedding is kept, so that its training can
// be played back.

#include "core/project/Run.h"

namespace lockstep {

/// The metrics that show how the training nodes' distances are spread, each with its share.
inline constexpr std::array<std::pair<const char*, double>, 5> distanceQuantiles{{{"distance_p05_", 0.05},
                                                                                  {"distance_p25_", 0.25},
                                                                                  {"distance_p50_", 0.5},
                                                                                  {"distance_p75_", 0.75},
                                                                                  {"distance_p99_", 0.99}}};

/// Snapshots of a training whose length is not known beforehand. They are evenly spaced, and whenever there
/// are too many, every other one goes.
class Snapshots {
public:
    /// With 0 for `most`, it takes none.
    Snapshots(std::vector<Snapshot>& snapshots, int most, int firstEpoch)
        : m_snapshots(snapshots), m_most(most), m_first(firstEpoch)
    {
    }

    bool wants(int epoch) const { return m_most > 0 && (epoch - m_first) % m_stride == 0; }

    void add(Snapshot snapshot)
    {
        m_snapshots.push_back(std::move(snapshot));
        if (countOf(m_snapshots) > m_most) {
            m_stride *= 2;
            std::erase_if(m_snapshots, [this](const Snapshot& one) { return !wants(one.epoch); });
        }
    }

    /// Adds one whatever its epoch, in place of any of that epoch.
    void insert(Snapshot snapshot)
    {
        std::erase_if(m_snapshots, [&](const Snapshot& one) { return one.epoch == snapshot.epoch; });
        const auto place = std::ranges::lower_bound(m_snapshots, snapshot.epoch, {}, &Snapshot::epoch);
        m_snapshots.insert(place, std::move(snapshot));
    }

private:
    std::vector<Snapshot>& m_snapshots;
    int m_most;
    int m_first;
    int m_stride = 5;
};

} // namespace lockstep
