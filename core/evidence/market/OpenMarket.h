#pragma once

// Most bought reviews come from an open pool. A seller calls for some, and whoever is free answers, so hardly
// two accounts meet twice and there is no ring to find. But the buyers are joined in a network by the
// accounts that they share. This file measures that network against chance, without labels.
//
// It compares two accounts of a product's praise. Either it all came at the product's own pace λ(t), or a
// call at some time c added m reviews, spread around it as K(t − c). The likelihood ratio of such a point
// process is
//
//     exp(−m) · Π over its favourable visits (1 + m · K(t − c) · r / λ(t)),
//
// averaged over c and m. Here r says how much likelier the visit's account is under "paid" than under
// "honest": by its number of visits and the time that they span, each against this log's own accounts, and by
// how likely its *other* sellers are to be buyers. So evidence passes from products to accounts and back, and
// never from a seller to itself (belief propagation; Pearl 1982). The figures for m, K and paid accounts are
// rounded from He, Hollenbeck and Proserpio, "The Market for Fake Reviews" (2022), and He et al., PNAS
// 119(47).

#include "core/log/Activity.h"
#include "core/project/Findings.h"

namespace lockstep {

struct OpenMarket {
    std::vector<MarketSign> signs;
    /// For each seller, its evidence in nats; for each reviewer, how many of its reviews are expected to be
    /// paid.
    PerKind<std::vector<float>> measures;
};

/// The reviews of testers, and of large crowds that are explained, count for nothing. It takes a time in
/// proportion to the log. Throws Stopped.
OpenMarket measureMarket(const Activity& activity, std::span<const Ring> explained = {},
                         const Progress& progress = {});

/// The accounts that most likely are paid, for the ring search to test like any others. The members of these
/// rings are left out: they would fill the pool, and unrelated rings would be taken for one.
std::vector<Proposal> poolIn(const OpenMarket& market, std::span<const Ring> rings);

} // namespace lockstep
