#pragma once

#include "core/casework/Core.h"
#include "core/casework/Neighbours.h"
#include "core/casework/Peers.h"
#include "core/casework/ReviewVolume.h"
#include "core/casework/Workbench.h"
#include "core/wording/Sections.h"

namespace lockstep {

struct CaseFileOptions {
    std::optional<Period> period; ///< narrows the core, the reviews and what they have in common
    bool stepsOutward = false;
    bool wholeHistory = false;

    bool operator==(const CaseFileOptions&) const = default;
};

/// All that there is to show about one subject. It refers to the findings that it was gathered from.
struct CaseFile {
    struct Review {
        int index = 0;
        std::optional<int> ring;
        int textGroup = 0; ///< from 1, if others have nearly its text

        bool operator==(const Review&) const = default;
    };

    std::shared_ptr<const Ring> tested; ///< what a shortlist grew into, unless that is among the findings
    const Ring* group =
        nullptr; ///< that is shown: that one, the subject itself, or the main ring that it has a part in
    std::vector<std::string> reasons;
    Core core;
    ReviewVolume volume;
    std::vector<Review> reviews; ///< the suspect ones first, and those with one text together
    std::vector<Section> sections;
    std::optional<PeerComparison> peers;
    std::vector<Neighbour> neighbours; ///< of a seller
};

/// A shortlist is tested as a ring. It takes time on a large log, so call it off the window's thread. Throws
/// InputError if the project has not been analysed.
CaseFile gatherCaseFile(const Workbench& bench, const Subject& subject, const CaseFileOptions& options = {});

} // namespace lockstep
