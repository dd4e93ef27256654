#pragma once

#include "core/project/Dataset.h"
#include "core/project/Ring.h"

#include <cstdint>

namespace lockstep {

/// Which labelled nodes a run trains on, stops by and is tested on. It follows from the dataset, the method
/// and the seed alone, so runs that agree in those are measured on the same nodes.
struct Split {
    std::string method;
    std::uint64_t seed = 0;    ///< 0 for a method that draws nothing
    std::vector<Label> labels; ///< whose entities are nodes, in order

    /// "random 3", "time".
    std::string name() const { return seed > 0 ? method + " " + std::to_string(seed) : method; }
    bool operator==(const Split&) const = default;
};

/// Each gives about 60% to training, 15% to validation and 25% to the test.
/// - `random`: each class by itself. In a graph only normal nodes train, and as many anomalies as
///   normal nodes validate and test, as far as there are any.
/// - `fixed`: as imported.
/// - `ids`: by a hash of the ids, as a log's analysis does.
/// - `time`: by the first review, with the newest in the test.
/// - `ring`: at random, with each ring wholly in one part.
inline const std::vector<std::string> splitMethods{"random", "fixed", "ids", "time", "ring"};

/// Those that the dataset allows, its default first.
std::vector<std::string> splitMethodsFor(const Dataset& dataset);

/// An empty method is the default. Only `ring` looks at the rings. Throws InputError if the dataset does not
/// allow the method.
Split makeSplit(const Dataset& dataset, std::string method, std::uint64_t seed,
                std::span<const Ring> rings = {});

/// A log's labels, in the split's parts.
Labels labelsUnder(const Dataset& dataset, const Split& split);

} // namespace lockstep
