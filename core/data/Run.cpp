#include "core/data/Run.h"

#include "core/base/Sequences.h"

#include <cmath>

namespace lockstep {

bool isFinite(const EpochRecord& record)
{
    return std::ranges::all_of(
        record, [](const auto& metric) { return std::isfinite(static_cast<float>(metric.second)); });
}

void History::append(const EpochRecord& record)
{
    for (const auto& [metric, value] : record) {
        if (values.rows == 0)
            metrics.push_back(metric);
        values.values.push_back(static_cast<float>(value));
    }
    values.columns = countOf(metrics);
    ++values.rows;
}

std::vector<float> History::series(const std::string& metric) const
{
    const auto column = static_cast<int>(std::ranges::find(metrics, metric) - metrics.begin());
    std::vector<float> result(column < countOf(metrics) ? epochs() : 0);
    for (int epoch = 0; epoch < countOf(result); ++epoch)
        result[epoch] = values(epoch, column);
    return result;
}

std::vector<float> Run::nodeScores() const
{
    std::vector<float> all = graphScores;
    for (const Kind kind : allKinds)
        append(all, scores[kind]);
    return all;
}

void Run::setNodeScores(const Dataset& dataset, std::vector<float> all)
{
    if (dataset.log) {
        const auto firstReviewer = all.begin() + dataset.log->count(Kind::Seller);
        scores = {{all.begin(), firstReviewer}, {firstReviewer, all.end()}};
    } else {
        graphScores = std::move(all);
    }
}

std::string keyOf(Ending ending)
{
    constexpr std::array keys{"running", "completed", "no-improvement", "stopped", "diverged"};
    return keys.at(static_cast<std::size_t>(ending));
}

} // namespace lockstep
