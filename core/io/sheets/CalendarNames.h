// The names of months, weekdays and time zones that dates are written with, as ICU knows them. Every word
// that is given here must be in lower case.
#pragma once

#include <optional>
#include <string_view>

namespace lockstep {

/// Returns the month, from 1, whose name begins with this word of at least three letters, or else 0. It knows
/// English, German, French, Spanish, Portuguese, Italian, Dutch and Indonesian.
int monthNamed(std::string_view word);
/// The same test for an English weekday.
bool isWeekday(std::string_view word);
/// Returns how many seconds the zone with this abbreviation, such as "cest", is ahead of UTC. Returns nothing
/// for one that is unknown, or that stands for zones far apart, as "cst" and "ist" do.
std::optional<int> offsetOfZone(std::string_view abbreviation);

} // namespace lockstep
