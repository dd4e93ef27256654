#include "core/project/EpochAucs.h"

#include "core/eval/Auc.h"

namespace lockstep {

void addAucs(const OneClassTask& task, std::span<const float> scores, EpochRecord& record)
{
    for (const auto& [metric, nodes] :
         {std::pair{"validation_auc_", &task.validation}, {"held_out_auc_", &task.heldOut}})
        if (nodes->hasBoth())
            record.emplace_back(metric + task.name, areaUnderRoc(scores, nodes->anomalous, nodes->normal));
}

void addAuc(const std::string& part, const std::string& name, std::span<const Label> labels,
            std::span<const float> scores, EpochRecord& record)
{
    if (const auto [abusive, honest] = entitiesByClass(labels); hasBothClasses(labels))
        record.emplace_back(part + "_auc_" + name, areaUnderRoc(scores, abusive, honest));
}

} // namespace lockstep
