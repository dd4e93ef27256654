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

Verdict Verdict::in(const Journal& retold) const
{
    return {&retold[index], &retold[index].entries[entry - decision->entries.data()], index};
}

std::vector<int> Journal::clockOf(const Decision& decision) const
{
    std::vector<int> clock(m_chains.size());
    if (!decision.origin) {
        std::ranges::transform(m_chains, clock.begin(), countOf<std::vector<int>>);
        return clock;
    }
    for (const std::string& id : decision.origin->after) {
        const auto found =
            std::ranges::find(m_records.rbegin(), m_records.rend(), id,
                              [](const auto& one) -> const std::string& { return one->decision.id; });
        if (found == m_records.rend())
            continue;
        const Record& earlier = **found;
        for (int chain = 0; chain < countOf(earlier.clock); ++chain)
            clock[chain] = std::max(clock[chain], earlier.clock[chain] + (chain == earlier.chain ? 1 : 0));
    }
    return clock;
}

void Journal::record(Decision decision)
{
    Record added{.stamp = 1000 * decision.time, .clock = clockOf(decision)};
    for (int chain = 0; chain < countOf(m_chains); ++chain)
        if (added.clock[chain] > 0)
            added.stamp =
                std::max(added.stamp, m_records[m_chains[chain][added.clock[chain] - 1]]->stamp + 1);
    while (added.chain < countOf(m_chains) && added.clock[added.chain] < countOf(m_chains[added.chain]))
        ++added.chain;
    m_chains.resize(std::max(countOf(m_chains), added.chain + 1));
    added.clock.resize(m_chains.size());
    m_chains[added.chain].push_back(size());
    m_order.push_back(size());
    added.decision = std::move(decision);
    m_records.push_back(std::make_shared<const Record>(std::move(added)));
}

void Journal::apply(int index)
{
    const Decision& decision = (*this)[index];
    const int target = decision.reverses;
    if (decision.action == Action::Undo) {
        if (std::erase(m_inForce, target) > 0) {
            m_undone.push_back(target);
            m_isInForce[target] = false;
        }
    } else if (decision.action == Action::Redo) {
        if (target < 0 || target >= index || isInForce(target) || (*this)[target].reverses >= 0)
            return;
        std::erase(m_undone, target);
        m_inForce.insert(std::ranges::lower_bound(m_inForce, numberOf(target), {},
                                                  [this](int other) { return numberOf(other); }),
                         target);
        m_isInForce[target] = true;
    } else {
        m_inForce.push_back(index);
        m_isInForce[index] = true;
        std::erase_if(m_undone, [&](int other) { return (*this)[other].analyst == decision.analyst; });
    }
}

void Journal::add(Decision decision)
{
    std::vector<Decision> one;
    one.push_back(std::move(decision));
    addAll(std::move(one));
}

void Journal::addAll(std::vector<Decision> decisions)
{
    int applied = size();
    for (Decision& decision : decisions)
        record(std::move(decision));
    const auto placeOf = [this](int index) { return std::tie(m_records[index]->stamp, (*this)[index].id); };
    if (!std::ranges::is_sorted(std::span(m_order).subspan(std::max(applied - 1, 0)), {}, placeOf)) {
        std::ranges::stable_sort(m_order, {}, placeOf);
        applied = 0;
        m_inForce.clear();
        m_isInForce.clear();
        m_undone.clear();
    }
    m_numbers.resize(size());
    m_isInForce.resize(size());
    for (; applied < size(); ++applied) {
        m_numbers[m_order[applied]] = applied + 1;
        apply(m_order[applied]);
    }
}

bool Journal::cameAfter(int index, int other) const
{
    const std::vector<int>& clock = m_records[index]->clock;
    const Record& earlier = *m_records[other];
    return earlier.chain < countOf(clock) && clock[earlier.chain] > earlier.clock[earlier.chain];
}

std::vector<std::string> Journal::predecessorsOf(int index) const
{
    std::vector<std::string> ids;
    for (int chain = 0; const int known : m_records[index]->clock) {
        if (known > 0)
            ids.push_back((*this)[m_chains[chain][known - 1]].id);
        ++chain;
    }
    return ids;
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
    std::map<std::string, std::vector<Verdict>> unanswered; // by any later one
    for (const int index : m_inForce) {
        const Decision& decision = (*this)[index];
        for (const Decision::Entry& entry : decision.entries) {
            if (entry.topic != topic || (!decision.isVerdict() && decision.action != Action::Return))
                continue;
            std::vector<Verdict>& own = unanswered[entry.id];
            std::erase_if(own, [&](const Verdict& earlier) {
                return decision.isVerdict() ? cameAfter(index, earlier.index)
                                            : earlier.decision->id == decision.refers;
            });
            if (decision.isVerdict())
                own.push_back({&decision, &entry, index});
        }
    }
    const auto statusOf = [](const Verdict& verdict) { return verdict.decision->status; };
    std::map<std::string, Verdict> latest;
    for (const auto& [id, own] : unanswered)
        if (!own.empty() && statusOf(own.back()) != Status::Open &&
            std::ranges::count(own, statusOf(own.back()), statusOf) == countOf(own))
            latest.emplace_hint(latest.end(), id, own.back());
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
    std::ranges::sort(history, {}, [this](int index) { return numberOf(index); });
    return history;
}

} // namespace lockstep
