#pragma once

// When a log changes, its sellers and reviewers get new indices. These functions carry labels, runs and
// decisions over to the changed log, by the user's ids.

#include "core/project/Dataset.h"
#include "core/project/Journal.h"
#include "core/project/Run.h"

namespace lockstep {

/// The dataset with this log in place of any that it has. A label whose id is gone is listed as skipped.
Dataset withLog(Dataset dataset, ReviewLog log);

/// The run's settings, history, split and scores; whoever is new gets its lowest score. Its weights and
/// embeddings fit only the log that it trained on.
Run reindexed(const Run& run, const ReviewLog& from, const ReviewLog& to);

/// A decision from before the log had sellers, with its products named as they are since.
Decision withImplicitSellers(Decision decision);

} // namespace lockstep
