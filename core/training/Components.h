#pragma once

// This file stores a tensor model's components in a run, and reads them back as sellers, reviewers,
// products and weeks.

#include "core/project/Project.h"

namespace lockstep {

struct CpFactors;
struct ReviewTensor;

/// One component of a tensor model, in the log's terms.
struct Component {
    int number = 0; ///< from 1, heaviest first
    double weight = 0;
    bool isOn = false;
    /// Those with at least half of the largest loading, largest first.
    PerKind<std::vector<int>> entities;
    std::vector<int> products;
    std::vector<int> stars;
    std::vector<float> profile; ///< its loading in each week of the log, from 0 to 1; empty without dates
    std::optional<int> ring;    ///< the ring of the findings that most of its reviewers are in
};

bool hasComponents(const Run& run);
/// The first of the runs that has any, or null.
const Run* firstWithComponents(std::span<const Run* const> runs);
/// Heaviest first. The findings may be null. Throws InputError if the run's factors do not fit the log.
std::vector<Component> componentsOf(const Run& run, const ReviewLog& log, const Findings* findings);
/// The reviews among a component's leading reviewers and products, few enough to draw.
std::vector<int> reviewsIn(const Component& component, const ReviewLog& log);

struct Loading {
    std::string mode;
    std::string id;    ///< or the stars, or the week's first day
    int component = 0; ///< its number
    float value = 0;
};

/// Those that are not 0, by mode and row. Throws InputError if the run's factors do not fit the log.
std::vector<Loading> loadingsOf(const Run& run, const ReviewLog& log);

// How the tensor models keep their components in a run.

/// Also sets the run's proposals.
void keepComponents(CpFactors factors, std::span<const double> weights, const ReviewTensor& tensor, Run& run);
const Matrix& factorOf(const Run& run, Kind kind);

} // namespace lockstep
