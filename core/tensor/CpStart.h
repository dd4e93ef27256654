#pragma once

// These functions choose the factors that logistic CP (see LogisticCp.h) starts from. Training finds the
// dense block next to a component's start, so the start decides which blocks are found. Starting on suspected
// groups is Lockstep's own addition to the model.

#include "core/base/Random.h"
#include "core/graph/Labels.h"
#include "core/log/Bursts.h"
#include "core/tensor/CpFactors.h"

namespace lockstep {

/// Reviewers, sorted and without repeats.
using Group = std::vector<int>;

/// The bursts of sellers known to be abusive, then the others, each strongest first. Ignores held-out labels.
std::vector<Burst> mostPromisingFirst(std::vector<Burst> bursts, const Labels& labels);

/// `count` groups: the seeds, then the reviewers in each burst that repeats no earlier group, then
/// those who reviewed the product of a random review within ten days of it.
std::vector<Group> startingGroups(const ReviewTensor& tensor, std::span<const Proposal> seeds,
                                  std::span<const Burst> bursts, int count, RandomKey key);

/// The first components start on one group each: on every row that at least two of its reviews have in
/// common. The others start on random entries near 0.5, also where they may be signed: under random signs a
/// product over five modes carries no signal, and the first steps learn only the noise of the sampled zeros.
CpFactors initialFactors(const ReviewTensor& tensor, int rank, std::span<const Group> groups, RandomKey key);

} // namespace lockstep
