#include "core/session/Conflict.h"

#include "core/wording/DecisionWords.h"

namespace lockstep {
namespace {

std::set<std::pair<Topic, std::string>> subjectsOf(const Decision& decision)
{
    std::set<std::pair<Topic, std::string>> subjects;
    for (const Decision::Entry& entry : decision.entries)
        subjects.emplace(entry.topic, entry.id);
    if (!decision.ring.empty())
        subjects.emplace(Topic::Ring, decision.ring);
    return subjects;
}

/// Notes, files and the members of a case only add up, so they overrule nothing.
bool takesSides(const Decision& decision)
{
    const Action action = decision.action;
    return action != Action::Note && action < Action::Attach &&
           (action < Action::StartCase || action > Action::Rename);
}

bool agree(const Decision& one, const Decision& other)
{
    const bool isPlain =
        one.action == Action::Verdict || one.action == Action::Assign || one.action == Action::Confirm;
    return isPlain &&
           std::tie(one.action, one.status, one.detail) == std::tie(other.action, other.status, other.detail);
}

} // namespace

bool overrules(const Decision& decision, const Journal& journal, int index)
{
    const bool isUndo = journal[index].action == Action::Undo;
    const int target = journal[index].reverses < 0 ? index : journal[index].reverses;
    const Decision& theirs = journal[target];
    // A decision that was undone again, or an undo that was redone, leaves nothing to overrule.
    if (journal.isInForce(target) == isUndo || !takesSides(decision) || !takesSides(theirs))
        return false;
    if ((!isUndo && agree(decision, theirs)) ||
        (decision.action == Action::Assign) != (theirs.action == Action::Assign))
        return false;
    const auto own = subjectsOf(decision);
    return std::ranges::any_of(subjectsOf(theirs),
                               [&](const auto& subject) { return own.contains(subject); });
}

Conflict::Conflict(const Workbench& now, int theirs, Decision own)
    : Error(describeUnseen(now.project().journal, theirs, now.log())),
      m_details(std::make_shared<const std::pair<Workbench, Decision>>(now, std::move(own)))
{
}

} // namespace lockstep
