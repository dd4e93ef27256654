#pragma once

#include "core/base/Progress.h"
#include "core/project/Project.h"

namespace lockstep {

/// The project with findings that have learnt from the verdicts in force, in place of whatever they had
/// learnt from verdicts before. It works from a single verdict on, and trains no detector.
///
/// It is a logistic regression whose offsets are the scores, with a Gaussian prior on weights for behaviour,
/// for each ring and for each partner (after Siddiqui et al., "Feedback-guided anomaly discovery", KDD 2018).
/// So a verdict that agrees with a score moves little, and whatever is unlike the judged stays where it was.
///
/// Throws Stopped, or InputError if the project has not been analysed.
Project learnFromVerdicts(Project project, const Progress& progress = {});

} // namespace lockstep
