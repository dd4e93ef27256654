#include "core/tensor/ExcessComponent.h"

#include <cmath>
#include <unordered_map>

namespace lockstep {

ExcessComponent::ExcessComponent(const SlotTensor& tensor, int slot) : m_tensor(&tensor)
{
    for (const int cell : tensor.bySlot[slot])
        m_accounts[tensor.cells[cell].account] = 1;
}

ExcessComponent::ExcessComponent(const SlotTensor& tensor, std::span<const int> accounts, Barred barred)
    : m_tensor(&tensor), m_isLabelled(true), m_barred(std::move(barred))
{
    for (const int account : accounts)
        ++m_accounts[account];
}

double ExcessComponent::sumOf(const Loadings& loadings)
{
    return std::accumulate(loadings.begin(), loadings.end(), 0.0,
                           [](double sum, const auto& row) { return sum + row.second; });
}

ExcessComponent::Loadings ExcessComponent::updated(bool ofSlots, std::span<const double> rates) const
{
    struct Tally {
        double loading = 0;
        double visits = 0;
    };
    const Loadings& own = ofSlots ? m_slots : m_accounts;
    const Loadings& other = ofSlots ? m_accounts : m_slots;
    const double total = sumOf(other);
    std::unordered_map<int, Tally> tallies;
    for (const auto& [row, loading] : own)
        tallies[row].loading = loading;
    for (const auto& [row, loading] : other) {
        for (const int index : (ofSlots ? m_tensor->byAccount : m_tensor->bySlot)[row]) {
            const SlotTensor::Cell& cell = m_tensor->cells[index];
            Tally& tally =
                tallies.try_emplace(ofSlots ? cell.slot : cell.account, Tally{1 / total}).first->second;
            const double rate = loading * tally.loading;
            tally.visits +=
                m_slots.empty() ? 1 : rate / (rate + rates[index]); // at birth, it takes every visit
        }
    }
    const double toll = ofSlots && m_isLabelled ? 0 : 1;
    const std::vector<bool>& barred = ofSlots ? m_barred.sellers : m_barred.accounts;
    Loadings next;
    for (const auto& [row, tally] : tallies)
        if (tally.visits > toll + 1e-6 &&
            (barred.empty() || !barred[ofSlots ? m_tensor->slots[row].seller : row]))
            next[row] = (tally.visits - toll) / total;
    return next;
}

void ExcessComponent::leave(std::vector<double>& rates)
{
    for (const auto& [cell, rate] : m_shares)
        rates[cell] = std::max<double>(rates[cell] - rate, m_tensor->cells[cell].chance);
    m_shares.clear();
}

void ExcessComponent::step(std::vector<double>& rates)
{
    leave(rates);
    m_slots = updated(true, rates);
    m_accounts = updated(false, rates);
    for (const auto& [account, loading] : m_accounts) {
        for (const int cell : m_tensor->byAccount[account]) {
            if (const auto slot = m_slots.find(m_tensor->cells[cell].slot); slot != m_slots.end()) {
                m_shares.push_back({cell, static_cast<float>(loading * slot->second)});
                rates[cell] += m_shares.back().rate;
            }
        }
    }
}

double ExcessComponent::gain(std::span<const double> rates) const
{
    constexpr double costOfAccount = 2; // nats
    constexpr double costOfSlot = 4;
    double sum = m_isLabelled ? -mass()
                              : -mass() - costOfAccount * countOf(m_accounts) - costOfSlot * countOf(m_slots);
    for (const auto& [cell, rate] : m_shares)
        sum += std::log(rates[cell] / std::max<double>(rates[cell] - rate, m_tensor->cells[cell].chance));
    return sum;
}

} // namespace lockstep
