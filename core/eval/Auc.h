#pragma once

// The AUC measures how well scores rank the positives above the negatives (Hanley and McNeil 1982):
//
//     AUC = (pairs in which the positive scores higher + ½ tied pairs) / (positives × negatives).

#include <span>

namespace lockstep {

/// The area under the ROC curve: the chance that a random positive scores above a random negative, with a
/// tie counted as half. The lists index `scores`. NaN if a list is empty or one of its scores is NaN.
double areaUnderRoc(std::span<const float> scores, std::span<const int> positives,
                    std::span<const int> negatives);

/// How far an AUC on so many labels may be from the true one (Hanley and McNeil 1982).
double aucStandardError(double auc, int positives, int negatives);

} // namespace lockstep
