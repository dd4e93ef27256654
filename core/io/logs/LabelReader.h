#pragma once

// This file imports the labels that mark some of a log's sellers or reviewers as abusive or honest.

#include "core/base/Error.h"
#include "core/io/ImportOptions.h"

namespace lockstep {

/// Reads the (id, label) file that the options name, and replaces the dataset's labels of that kind. A row
/// with an unknown id, no label or a contradiction is skipped and listed in `skippedLabelsOf`. Throws
/// InputError, and then changes nothing.
void attachLabels(Dataset& dataset, const ImportOptions& options);

/// The kind that `--labels-for` names, if it is given. Throws InputError.
std::optional<Kind> chosenKind(const std::string& labelsFor);
/// The question that this option answers.
AmbiguousInput whichKind(std::string question, const ReviewLog& log);
/// The kind whose ids a column of this name usually holds.
std::optional<Kind> kindOfColumn(const std::string& name, const ReviewLog& log);

} // namespace lockstep
