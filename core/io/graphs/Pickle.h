#pragma once

// A pickle is a program that builds Python objects, and may call anything to do so. This file follows one
// without running it: a call only becomes a note of what would have been called, and with what.

#include <cstdint>
#include <string>
#include <vector>

namespace lockstep {

/// The objects of one pickle refer to each other by their places in a list.
struct PickledObject {
    enum class Kind : std::uint8_t { Other, Whole, Text, Name, Tuple, Dictionary, Call, Stored };

    Kind kind = Kind::Other;
    std::int64_t whole = 0;
    std::string text; ///< also of a Name: "torch FloatStorage"
    /// A dictionary has its keys and values in turn, a call its name and its tuple, and a stored object its
    /// id.
    std::vector<int> items;
};

/// Reads protocols 2 to 5. Throws InputError, naming the file, if it is cut off or malformed.
std::vector<PickledObject> readPickle(const std::string& file, std::string_view bytes);

} // namespace lockstep
