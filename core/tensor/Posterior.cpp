#include "core/tensor/Posterior.h"

#include "core/base/Matrix.h"
#include "core/base/Sequences.h"

#include <cmath>

namespace lockstep {

void RunningMean::add(std::span<const float> draw)
{
    m_mean.resize(draw.size());
    ++m_count;
    for (int i = 0; i < countOf(draw); ++i)
        m_mean[i] += (draw[i] - m_mean[i]) / static_cast<float>(m_count);
}

void ScorePosterior::add(std::vector<float> draw)
{
    m_mean.add(draw);
    if (m_seen++ % m_stride != 0)
        return;
    if (countOf(m_kept) == mostKept) {
        for (int place = 1; place < mostKept / 2; ++place)
            m_kept[place] = std::move(m_kept[std::size_t{2} * place]);
        m_kept.resize(mostKept / 2);
        m_stride *= 2;
    }
    m_kept.push_back(std::move(draw));
}

ScorePosterior::Interval ScorePosterior::interval() const
{
    Interval interval;
    std::vector<float> draws(m_kept.size());
    for (int entity = 0; entity < countOf(mean()); ++entity) {
        std::ranges::transform(m_kept, draws.begin(), [&](const auto& draw) { return draw[entity]; });
        std::ranges::sort(draws);
        interval.low.push_back(quantileOf(draws, (1 - credibility) / 2));
        interval.high.push_back(quantileOf(draws, (1 + credibility) / 2));
    }
    return interval;
}

} // namespace lockstep
