#pragma once

// This file re-ranks sellers and reviewers by the analysts' verdicts (after Siddiqui et al., "Feedback-guided
// anomaly discovery", 2018). It fits a logistic regression whose offsets are the scores:
//
//     P(abusive) = σ(log odds of the score + b + w·x),
//
// where x holds an entity's score, behaviour, rings and partners, and w has a Gaussian prior. Each score's
// log odds then shift by w·x, and by any verdict on the entity itself. So a verdict that agrees with a score
// moves little, and whatever is unlike the judged stays where it was.

#include "core/base/Progress.h"
#include "core/project/Project.h"

namespace lockstep {

/// Returns the project with findings that have learnt from the verdicts in force, in place of whatever they
/// had learnt from verdicts before. It works from a single verdict on, and trains no detector. Throws
/// Stopped, or InputError if the project has not been analysed.
Project learnFromVerdicts(Project project, const Progress& progress = {});

} // namespace lockstep
