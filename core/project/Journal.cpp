#include "core/project/Journal.h"

#include <ranges>

namespace lockstep {
namespace {

std::optional<int> lastOwn(std::span<const int> indices, const Journal::IsOwn& isOwn)
{
    for (const int index : indices | std::views::reverse)
        if (!isOwn || isOwn(index))
            return index;
    return std::nullopt;
}

} // namespace

void Journal::add(Decision decision)
{
    const int target = decision.reverses;
    if (decision.action == Action::Undo) {
        if (std::erase(m_inForce, target) > 0)
            m_undone.push_back(target);
    } else if (decision.action == Action::Redo) {
        if (std::erase(m_undone, target) > 0)
            m_inForce.insert(std::ranges::lower_bound(m_inForce, target), target);
    } else {
        m_inForce.push_back(size());
        std::erase_if(m_undone, [&](int index) { return (*this)[index].analyst == decision.analyst; });
    }
    m_decisions.push_back(std::make_shared<const Decision>(std::move(decision)));
}

std::optional<int> Journal::undoable(const IsOwn& isOwn) const
{
    return lastOwn(m_inForce, isOwn);
}

std::optional<int> Journal::redoable(const IsOwn& isOwn) const
{
    return lastOwn(m_undone, isOwn);
}

std::map<std::string, Verdict> Journal::verdicts(Topic topic) const
{
    std::map<std::string, Verdict> latest;
    for (const int index : m_inForce)
        if (const Decision& decision = (*this)[index]; decision.action == Action::Verdict)
            for (const Decision::Entry& entry : decision.entries)
                if (entry.topic == topic)
                    latest[entry.id] = {&decision, &entry, index};
    std::erase_if(latest,
                  [](const auto& verdict) { return verdict.second.decision->status == Status::Open; });
    return latest;
}

std::set<std::string> Journal::allowed() const
{
    std::set<std::string> accounts;
    for (const int index : m_inForce) {
        const Decision& decision = (*this)[index];
        for (const Decision::Entry& entry : decision.entries) {
            if (decision.action == Action::Allow)
                accounts.insert(entry.id);
            else if (decision.action == Action::Disallow)
                accounts.erase(entry.id);
        }
    }
    return accounts;
}

std::vector<int> Journal::historyOf(Topic topic, const std::string& id) const
{
    const auto isAbout = [&](const Decision::Entry& entry) { return entry.topic == topic && entry.id == id; };
    std::vector<int> history;
    for (int index = 0; index < size(); ++index) {
        const Decision& decision = (*this)[index];
        if (std::ranges::any_of(decision.entries, isAbout) ||
            (topic == Topic::Ring && (decision.ring == id || decision.newRing == id)) ||
            std::ranges::binary_search(history, decision.reverses))
            history.push_back(index);
    }
    return history;
}

} // namespace lockstep
