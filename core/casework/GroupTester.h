#pragma once

#include "core/project/Findings.h"
#include "core/project/Journal.h"

#include <mutex>

namespace lockstep {

class Habits;

/// Measures groups of accounts that an analyst names, as the ring search measures its own. It arranges the
/// log on first use, which takes a while. Any thread may call it.
class GroupTester {
public:
    /// The findings, as the detectors left them, say who is no witness and how high chance reaches. They may
    /// be null. An earlier tester of the same log saves work.
    GroupTester(std::shared_ptr<const ReviewLog> log, std::shared_ptr<const Findings> findings,
                const GroupTester* earlier = nullptr);
    ~GroupTester();
    GroupTester(const GroupTester&) = delete;
    GroupTester& operator=(const GroupTester&) = delete;

    const ReviewLog& log() const { return *m_log; }

    /// The groups that grow from these accounts: rings first, and then those that fail the tests.
    std::vector<Ring> test(std::vector<int> accounts) const;

    /// The group with just these accounts, in whichever of its slots two of them meet, and with whatever they
    /// still share. Nothing, if there is none. It keeps its id and its explanation, whatever its figures now
    /// say.
    std::optional<Ring> recount(const Ring& group, std::vector<int> accounts) const;
    /// The ring that wrote a decision's frozen reviews, as far as the log still has them.
    std::optional<Ring> rebuild(const Decision::Entry& entry) const;

private:
    struct Tools;
    struct Arranged;
    std::optional<Ring> recountTiming(const Ring& group, const std::vector<int>& accounts) const;
    const Tools& tools() const;
    const Habits& habits() const;
    ChanceTail tail() const;

    std::shared_ptr<const ReviewLog> m_log;
    std::shared_ptr<const Findings> m_findings;
    std::shared_ptr<Arranged> m_arranged;
    mutable std::once_flag m_hasHabits;
    mutable std::unique_ptr<const Habits> m_habits;
    // The last test, which a case asks for again with every brush and verdict.
    mutable std::mutex m_testing;
    mutable std::vector<int> m_tested;
    mutable std::vector<Ring> m_grown;
};

/// The proposer of the rings that analysts keep.
inline const std::string analystProposer = "analyst";

} // namespace lockstep
