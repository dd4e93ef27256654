#pragma once

#include "core/casework/Workbench.h"

#include <filesystem>
#include <mutex>

namespace lockstep {

/// An open project at one moment. A copy is cheap, and safe to hand to another thread.
struct ProjectState {
    std::filesystem::path path;
    Workbench bench;
    Project saved;            ///< its runs, findings and labels as the file has them
    int firstLiveRun = 0;     ///< the first run of the analysis under way, if there is one
    std::string deviceNotice; ///< why the last work passed over the GPU, if it did
    int version = 0;          ///< counts the changes

    /// Takes the results of long work, and keeps the decisions that were made meanwhile.
    void setResults(Project results)
    {
        results.journal = bench.project().journal;
        results.interruptions = bench.project().interruptions;
        bench.set(std::move(results));
    }
};

/// The newest state of an open project. Training and decisions change it from their own worker queues, so
/// that neither waits for the other to finish, and neither loses what the other did.
class SharedState {
public:
    /// Of a project that is in its file.
    SharedState(const std::filesystem::path& file, const Project& contents)
        : m_state{std::filesystem::absolute(file), Workbench(contents), contents}
    {
    }

    ProjectState read() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_state;
    }

    /// Returns the state after `edit(state)`.
    template <typename Edit>
    ProjectState change(Edit edit)
    {
        const std::scoped_lock lock(m_mutex);
        edit(m_state);
        ++m_state.version;
        return m_state;
    }

private:
    mutable std::mutex m_mutex;
    ProjectState m_state;
};

} // namespace lockstep
