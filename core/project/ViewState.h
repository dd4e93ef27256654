// What a project remembers of its window, so that it reopens as it was left.
#pragma once

#include <map>
#include <string>

namespace lockstep {

/// What the window was showing, in its own keys and values.
using ViewState = std::map<std::string, std::string>;

/// Empty if the state has none.
inline std::string valueOf(const ViewState& state, const std::string& key)
{
    return state.contains(key) ? state.at(key) : "";
}

} // namespace lockstep
