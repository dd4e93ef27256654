#include "core/compute/conformance/PlainSystems.h"

namespace lockstep::conformance {
namespace {

/// High enough to be reached by many observations.
constexpr float curvatureFloor = 0.2F;

} // namespace

PlainSystems::PlainSystems(Trial& trial, int first, int count, int width) : m_trial(trial), m_width(width)
{
    const Matrix gradients = trial.matrix(count + 1, width);
    const Matrix curvatures = trial.matrix(count + 1, width * width);
    m_device = {trial.backend().upload(gradients), trial.backend().upload(curvatures), curvatureFloor, first,
                count};
    m_gradients = widened(gradients.values);
    m_curvatures = widened(curvatures.values);
}

void PlainSystems::clear(int system)
{
    std::fill_n(&gradient(system, 0), m_width, 0.0);
    std::fill_n(&curvature(system, 0, 0), m_width * m_width, 0.0);
}

void PlainSystems::observe(int system, const Expected& design, double logit, bool outcome, double weight,
                           std::optional<double> omega)
{
    const double s = 1 / (1 + std::exp(-logit));
    const double y = outcome ? 1 : 0;
    const double residual = omega ? weight * (y - 0.5) - *omega * logit : weight * (y - s);
    const double bend = omega.value_or(weight * std::max<double>(s * (1 - s), curvatureFloor));
    for (int i = 0; i < m_width; ++i) {
        gradient(system, i) += residual * design[i];
        for (int j = 0; j < m_width; ++j)
            curvature(system, i, j) += bend * design[i] * design[j];
    }
}

void PlainSystems::compare()
{
    m_trial.expect(m_device.gradients, m_gradients);
    if (m_device.needsCurvatures)
        m_trial.expect(m_device.curvatures, m_curvatures);
}

} // namespace lockstep::conformance
