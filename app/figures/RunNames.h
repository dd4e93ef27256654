#pragma once

// Where several training runs are shown together, these functions group those that differ only by their
// seeds, and give each group a name and a colour.

#include "core/project/Run.h"
#include "views/Theme.h"

namespace lockstep {

using Runs = std::vector<const Run*>;

std::vector<int> idsOf(const Runs& runs);

/// Runs that differ only by their seeds.
struct RunGroup {
    Runs runs;
    QString
        name; ///< the user's or the model's, and the settings in which it differs from others of that name
    Ink ink;
};

std::vector<RunGroup> groupsOf(const Runs& runs);
/// The least alarming colours first.
Ink categoryInk(int index);

} // namespace lockstep
