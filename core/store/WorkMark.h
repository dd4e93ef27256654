#pragma once

#include "core/base/Claim.h"
#include "core/base/Progress.h"

#include <optional>

namespace lockstep {

/// Notes in a project what this program is working on, until that is saved or this object goes. A note that
/// outlives its program is loaded as an interruption, until the same work is started again or finished.
class WorkMark {
public:
    explicit WorkMark(std::filesystem::path project) : m_project(std::move(project)) {}
    ~WorkMark();
    WorkMark(const WorkMark&) = delete;
    WorkMark& operator=(const WorkMark&) = delete;

    /// With a model's name and its seed, or with Interruption::analysis and 0.
    void start(const std::string& work, std::uint64_t seed, const Progress& progress = {});

    /// Tries for the sole right to a piece of work on the project, and gives up any earlier one.
    bool claim(const std::string& key);

private:
    std::filesystem::path m_project;
    std::string m_identity;
    std::optional<Claim> m_signOfLife;
    std::optional<Claim> m_soleRight;
};

/// Removes the notes of interrupted work.
void forgetInterruptions(const std::filesystem::path& project);

} // namespace lockstep
