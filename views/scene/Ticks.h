#pragma once

// This file describes a chart's axis, and chooses its tick marks and their labels.

#include <QString>

#include <vector>

namespace lockstep {

struct Axis {
    QString title;
    double low = 0;
    double high = 1;
    bool wholeNumbers = false;
    bool isDays = false;        ///< since 1970
    bool isLogarithmic = false; ///< its values are then the decimal logarithms
};

struct Tick {
    double value = 0;
    QString label;
};

/// The multiples of 1, 2 or 5 times a power of ten that lie on the axis: as many as fit within `most`.
std::vector<Tick> roundTicks(const Axis& axis, int most);

/// The starts of days, weeks, months or years, each label telling enough to be read alone: as many as fit
/// within `most`.
std::vector<Tick> dateTicks(const Axis& axis, int most);

/// For an upright axis this many pixels long. Their labels are at least a line apart.
std::vector<Tick> upwardTicks(const Axis& axis, double length);

} // namespace lockstep
