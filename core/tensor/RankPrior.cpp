#include "core/tensor/RankPrior.h"

#include "core/base/Distributions.h"
#include "core/base/Sequences.h"

#include <cmath>

namespace lockstep {
namespace {

double precisionFromLogTau(double logTau)
{
    constexpr double limit = 14; // τ stays between about 10⁻⁶ and 10⁶
    return std::exp(-std::clamp(logTau, -limit, limit));
}

} // namespace

RankPrior::RankPrior(int rank, double firstShape) : m_firstShape(firstShape), m_logDelta(rank) {}

void RankPrior::update(std::span<const float> lambda, Draw draw)
{
    RandomStream random(draw.key);
    const int rank = countOf(m_logDelta);
    for (int l = 0; l < rank; ++l) {
        double scale = 1;
        double logTau = 0;
        for (int r = 0; r < rank; ++r) {
            logTau += r == l ? 0 : m_logDelta[r];
            if (r >= l)
                scale += 0.5 * lambda[r] * lambda[r] * precisionFromLogTau(logTau);
        }
        const double shape = m_firstShape + static_cast<double>(l) / rank + (rank - l) / 2.0;
        m_logDelta[l] = std::log(scale / (draw.isRandom ? drawGamma(random, shape) : shape));
    }
}

std::vector<float> RankPrior::precisions() const
{
    std::vector<float> result;
    double logTau = 0;
    for (const double logDelta : m_logDelta) {
        logTau += logDelta;
        result.push_back(static_cast<float>(precisionFromLogTau(logTau)));
    }
    return result;
}

} // namespace lockstep
