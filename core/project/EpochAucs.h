#pragma once

// These functions add the AUCs of an epoch's scores to its record, for each part that has both classes.

#include "core/project/OneClassTask.h"
#include "core/project/Run.h"

namespace lockstep {

/// `validation_auc_TASK` and `held_out_auc_TASK`.
void addAucs(const OneClassTask& task, std::span<const float> scores, EpochRecord& record);
/// `PART_auc_NAME`.
void addAuc(const std::string& part, const std::string& name, std::span<const Label> labels,
            std::span<const float> scores, EpochRecord& record);

} // namespace lockstep
