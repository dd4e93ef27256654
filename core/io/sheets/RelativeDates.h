#pragma once

// Dates such as "3 weeks ago", "vor einem Jahr" and "yesterday", in every language that ICU writes them in.

#include "core/log/RoughDates.h"

namespace lockstep {

struct RelativeDate {
    int months = 0;
    Time seconds = 0;
    Precision precision = Precision::Day;

    /// The day that it names, seen from this moment.
    int dayFrom(Time now) const;
};

std::optional<RelativeDate> readRelativeDate(std::string_view text);

} // namespace lockstep
