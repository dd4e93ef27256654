#pragma once

// What a user may change about a figure as it is exported, to suit a paper or a slide.

#include <QString>

#include <array>
#include <optional>

namespace lockstep {

struct Restyling {
    using Range = std::pair<double, double>;

    static constexpr int smallestFont = 6;
    static constexpr int largestFont = 48;

    std::optional<QString> title;
    int fontSize = 0; ///< of the axes' labels, in pixels. Everything else grows in proportion; 0 leaves it
    std::array<std::optional<Range>, 2> ranges; ///< of the x and the y axis

    /// Reads "0.5..1", or nothing from a blank. Throws InputError.
    static std::optional<Range> rangeIn(const QString& text);
};

} // namespace lockstep
