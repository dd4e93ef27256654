#pragma once

#include "core/project/Dataset.h"
#include "core/project/Ring.h"

#include <cstdint>

namespace lockstep {

/// Which labelled nodes a run trains on, stops by and is tested on. It follows from the dataset, the method
/// and the seed alone, so runs that agree in those are measured on the same nodes.
struct Split {
    std::string method;        ///< as splitMethodOf() names it
    std::uint64_t seed = 0;    ///< 0 for a method that draws nothing
    std::vector<Label> labels; ///< whose entities are nodes, in order

    /// "random 3", "time", "supervised random 3".
    std::string name() const { return seed > 0 ? method + " " + std::to_string(seed) : method; }
    /// Whether it parts the labels by this one of `splitMethods`, under either protocol.
    bool isBy(std::string_view way) const { return method.ends_with(way); }
    bool operator==(const Split&) const = default;
};

/// What a model may know of the labels.
/// - `paper`: 60% train, 15% validate and 25% are the test.
/// - `unsupervised`: nothing. All are the test.
/// - `few-normals`: 15% of the normal nodes. All others are the test.
/// - `supervised`: 40%, 20% and 40% of each class.
inline const std::vector<std::string> protocols{"paper", "unsupervised", "few-normals", "supervised"};

/// Names a protocol and one of `splitMethods` together: "time", "few-normals", "supervised time". Either may
/// be empty, for the default. Throws InputError if the protocol has no choice of method.
std::string splitMethodOf(const std::string& protocol, const std::string& method);
/// The two again. The method is empty if the name has none.
std::pair<std::string, std::string> protocolAndMethodOf(const std::string& name);

/// How `paper` and `supervised` part the labels.
/// - `random`: each class by itself. Under `paper`, only a graph's normal nodes train, and as many anomalies
/// as
///   normal nodes validate and test, as far as there are any.
/// - `fixed`: as imported.
/// - `ids`: by a hash of the ids, as a log's analysis does.
/// - `time`: by the first review, with the newest in the test.
/// - `ring`: at random, with each ring wholly in one part.
inline const std::vector<std::string> splitMethods{"random", "fixed", "ids", "time", "ring"};

/// Those that the dataset allows, its default first.
std::vector<std::string> splitMethodsFor(const Dataset& dataset);

/// It takes a name from splitMethodOf(). Only `ring` looks at the rings. Throws InputError if the dataset
/// does not allow the method.
Split makeSplit(const Dataset& dataset, const std::string& name, std::uint64_t seed,
                std::span<const Ring> rings = {});

/// A log's labels, in the split's parts.
Labels labelsUnder(const Dataset& dataset, const Split& split);

} // namespace lockstep
