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

} // namespace

bool overrules(const Decision& decision, const Journal& journal, int index)
{
    const bool isUndo = journal[index].action == Action::Undo;
    const int target = journal[index].reverses < 0 ? index : journal[index].reverses;
    const Decision& theirs = journal[target];
    // A decision that was undone again, or an undo that was redone, leaves nothing to overrule.
    if (journal.isInForce(target) == isUndo || decision.action == Action::Note ||
        theirs.action == Action::Note)
        return false;
    if (!isUndo && decision.action == Action::Verdict && theirs.action == Action::Verdict &&
        decision.status == theirs.status)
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
