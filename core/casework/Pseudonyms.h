#pragma once

// A report that leaves the company must show nothing that a user supplied. So it is made from a project that
// is built anew here, from only those fields that are known to be safe: a field that is added later stays
// out.

#include "core/casework/Subject.h"
#include "core/casework/Workbench.h"

namespace lockstep {

/// Stands for a text that a report with pseudonyms leaves out.
inline const std::string withheld = "(withheld)";

/// The project with pseudonyms such as "anon-s12" for its ids, kept values and analysts. They are numbered by
/// rank or by first review, so they tell nothing of the ids, and they hold until the ranking changes. Notes,
/// frozen words, settings of the import, and the names of files, columns, classes and runs are left out.
///
/// The reviews' texts are still there, so that repeats can be counted, and must not be shown. Its ids cannot
/// be searched. Throws InputError if a log has not been analysed.
Workbench withPseudonyms(const Workbench& bench);

/// The same subject without a list's title, or the ids on it that the log lacks.
Subject withPseudonyms(const Subject& subject);

} // namespace lockstep
