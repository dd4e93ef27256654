#pragma once

#include "core/data/Journal.h"
#include "core/data/Ring.h"

#include <mutex>

namespace lockstep {

/// Measures groups of accounts that an analyst names, as the ring search measures its own. It arranges the
/// log on first use, which takes a while. Any thread may call it.
class Examiner {
public:
    explicit Examiner(std::shared_ptr<const ReviewLog> log);
    ~Examiner();
    Examiner(const Examiner&) = delete;
    Examiner& operator=(const Examiner&) = delete;

    const ReviewLog& log() const { return *m_log; }

    /// The groups that grow from these accounts: rings first, and then those that fail the tests.
    std::vector<Ring> test(std::vector<int> accounts) const;

    /// The group with just these accounts, in whichever of its slots two of them meet. Nothing, if there is
    /// none. It keeps its id and its explanation, whatever its figures now say.
    std::optional<Ring> recount(const Ring& group, std::vector<int> accounts) const;
    /// The ring that wrote these reviews, as far as the log still has them.
    std::optional<Ring> rebuild(std::span<const FrozenReview> reviews) const;

private:
    struct Tools;
    const Tools& tools() const;

    std::shared_ptr<const ReviewLog> m_log;
    mutable std::once_flag m_isReady;
    mutable std::unique_ptr<const Tools> m_tools;
    // The last test, which a case asks for again with every brush and verdict.
    mutable std::mutex m_testing;
    mutable std::vector<int> m_tested;
    mutable std::vector<Ring> m_grown;
};

/// The proposer of the rings that analysts keep.
inline const std::string analystProposer = "analyst";

} // namespace lockstep
