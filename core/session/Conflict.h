#pragma once

// Two analysts may decide on one case at once. This file finds where a new decision would overrule one that
// its analyst has not seen.

#include "core/base/Error.h"
#include "core/casework/Workbench.h"

namespace lockstep {

/// Whether the decision would overrule the one at this index, or what that one undid or redid. Notes overrule
/// nothing, and nor does a verdict that agrees.
bool overrules(const Decision& decision, const Journal& journal, int index);

/// A decision was not stored, since it would have overruled a colleague's. The message says who did what. To
/// overrule that after all, decide again from `bench`, which has it.
class Conflict : public Error {
public:
    Conflict(const Workbench& now, int theirs, Decision own);

    const Workbench& bench() const { return m_details->first; }
    const Decision& decision() const { return m_details->second; }

private:
    std::shared_ptr<const std::pair<Workbench, Decision>> m_details;
};

} // namespace lockstep
