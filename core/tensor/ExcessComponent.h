#pragma once

// One component of ExcessCp.h adds u_a v_s to the rate of account a in slot s. This file fits one, given the
// others.
//
// A step of EM gives the component its share of each visit, and sets each loading from its row's shares less
// a toll of one visit. That is the mode under a Gamma prior of shape near 0, and makes the factors sparse: an
// account that only one visit ties to the component leaves it. A row that is not in it is tried as if it had
// one visit there.

#include "core/tensor/SlotTensor.h"

#include <map>

namespace lockstep {

class ExcessComponent {
public:
    struct Share {
        int cell = 0;
        float rate = 0;
    };
    /// Rows that labels keep out. Either list may be empty.
    struct Barred {
        std::vector<bool> accounts;
        std::vector<bool> sellers;
    };

    /// Starts on the accounts of one slot.
    ExcessComponent(const SlotTensor& tensor, int slot);
    /// Starts on accounts that labels point to. Those vouch for it, so its slots pay no toll, and it reaches
    /// every slot that one of its accounts visits.
    ExcessComponent(const SlotTensor& tensor, std::span<const int> accounts, Barred barred);

    /// `rates` has each cell's whole rate, with this component's, and still does afterwards.
    void step(std::vector<double>& rates);
    /// Takes its own out of the rates.
    void leave(std::vector<double>& rates);

    const std::vector<Share>& shares() const { return m_shares; }
    /// The visits that it expects in all.
    double mass() const { return sumOf(m_accounts) * sumOf(m_slots); }
    /// What it adds to the log likelihood, less the cost of naming its rows.
    double gain(std::span<const double> rates) const;

private:
    using Loadings = std::map<int, double>; ///< by row, where not 0

    static double sumOf(const Loadings& loadings);
    /// One mode's new loadings, from its old ones and the other mode's.
    Loadings updated(bool ofSlots, std::span<const double> rates) const;

    const SlotTensor* m_tensor;
    bool m_isLabelled = false;
    Barred m_barred;
    Loadings m_accounts;
    Loadings m_slots;
    std::vector<Share> m_shares;
};

} // namespace lockstep
