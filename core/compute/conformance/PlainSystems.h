#pragma once

#include "core/compute/conformance/Trial.h"

#include <optional>

namespace lockstep::conformance {

/// RowSystems on a back end, beside the double-precision twin that they are expected to match. Both start as
/// the same junk, and have room for one system more than they hold, which must stay as it is.
class PlainSystems {
public:
    PlainSystems(Trial& trial, int first, int count, int width);

    RowSystems& device() { return m_device; }
    double& gradient(int system, int i) { return m_gradients[area(system, m_width) + i]; }
    double& curvature(int system, int i, int j)
    {
        return m_curvatures[area(system * m_width + i, m_width) + j];
    }

    void clear(int system);
    void observe(int system, const Expected& design, double logit, bool outcome, double weight,
                 std::optional<double> omega);
    void compare();

private:
    Trial& m_trial;
    int m_width;
    RowSystems m_device;
    Expected m_gradients;
    Expected m_curvatures;
};

} // namespace lockstep::conformance
