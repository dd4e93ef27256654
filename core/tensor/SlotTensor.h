#pragma once

// The tensor of ExcessCp.h has two modes: the reviewer, and a slot, which joins a product, a polarity and
// four weeks. A ring has its own weeks on each product, which separate modes of product and time cannot
// express.

#include "core/base/Progress.h"
#include "core/log/Activity.h"

namespace lockstep {

class ChanceModel;

struct SlotTensor {
    static constexpr int daysPerSlot = 28;

    /// A visit by an account that has another, and not so many that it is everywhere.
    struct Cell {
        int account = 0;
        int slot = 0;
        int review = 0;
        float chance = 0; ///< the visits that the ChanceModel expects there
    };
    struct Slot {
        int product = 0;
        int seller = 0;
        int size = 0; ///< everyone's visits
        bool isPraise = false;
    };

    std::vector<Cell> cells;
    std::vector<Slot> slots;
    // Indices into the cells.
    Groups byAccount;
    Groups bySlot;

    SlotTensor(const Activity& activity, const ChanceModel& chance);

    /// For each slot, in nats: how far its accounts also turn up together in other products' slots, beyond
    /// chance.
    std::vector<float> residuals(const Progress& progress = {}) const;
};

} // namespace lockstep
