#pragma once

// This file finds the reviews in a case that repeat each other's text.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Groups of reviews with nearly the same text, largest first. Two texts are alike if, whatever their case,
/// spaces and punctuation, they share 60% of their runs of four letters. Texts as short as "Great product"
/// are alike by chance, and are left out. Only the first 2,000 longer ones are compared.
std::vector<std::vector<int>> similarTexts(const ReviewLog& log, std::span<const int> reviews);

} // namespace lockstep
