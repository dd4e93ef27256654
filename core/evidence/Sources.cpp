#include "core/evidence/Source.h"

namespace lockstep {

#define SOURCE(name) EvidenceSource declare##name();
#include "core/evidence/Sources.def"
#undef SOURCE

std::vector<const EvidenceSource*> sourcesFor(const ReviewLog& log)
{
    static const std::vector<EvidenceSource> all{
#define SOURCE(name) declare##name(),
#include "core/evidence/Sources.def"
#undef SOURCE
    };
    std::vector<const EvidenceSource*> sources;
    for (const EvidenceSource& source : all)
        if (!source.hasColumns || source.hasColumns(log))
            sources.push_back(&source);
    return sources;
}

} // namespace lockstep
