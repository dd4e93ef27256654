#include "core/project/Run.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"

#include <bit>
#include <cmath>
#include <format>

namespace lockstep {

bool isFinite(const EpochRecord& record)
{
    return std::ranges::all_of(
        record, [](const auto& metric) { return std::isfinite(static_cast<float>(metric.second)); });
}

void History::makeRoomFor(int epoch)
{
    const auto stride = static_cast<int>(std::bit_ceil(static_cast<unsigned>((epoch - 1) / mostRows + 1)));
    if (stride == 1 && keptEpochs.empty())
        return;
    for (int row = countOf(keptEpochs); row < values.rows; ++row)
        keptEpochs.push_back(row + 1);
    const auto stays = [&](int row) { return keptEpochs[row] % stride == 0; };
    if (values.rows >= mostRows) {
        const std::vector<int> rows = filtered(indicesUpTo(values.rows), stays);
        values = rowsOf(values, rows);
        keptEpochs = gather(keptEpochs, rows);
    } else if (!stays(values.rows - 1)) {
        keptEpochs.pop_back();
        values.values.resize(area(--values.rows, values.columns));
    }
    keptEpochs.push_back(epoch);
}

void History::append(const EpochRecord& record)
{
    const int epoch = epochs() + 1;
    makeRoomFor(epoch);
    for (const auto& [metric, value] : record) {
        if (epoch == 1)
            metrics.push_back(metric);
        values.values.push_back(static_cast<float>(value));
    }
    values.columns = countOf(metrics);
    ++values.rows;
}

std::vector<float> History::series(const std::string& metric) const
{
    const auto column = static_cast<int>(std::ranges::find(metrics, metric) - metrics.begin());
    std::vector<float> result;
    for (int row = 0; row < values.rows && column < countOf(metrics); ++row) {
        const float now = values(row, column);
        const float before = result.empty() ? now : result.back();
        const int gap = epochOf(row) - countOf(result);
        for (int step = 1; step < gap; ++step)
            result.push_back(std::lerp(before, now, static_cast<float>(step) / static_cast<float>(gap)));
        result.push_back(now);
    }
    return result;
}

History History::upTo(int epoch) const
{
    if (epoch <= 0 || values.rows == 0)
        return {};
    if (keptEpochs.empty())
        return {metrics, rowsOf(values, indicesUpTo(std::min(epoch, values.rows)))};
    // The first row at or after the epoch stands in for it.
    const auto before = static_cast<int>(std::ranges::lower_bound(keptEpochs, epoch) - keptEpochs.begin());
    const std::vector<int> rows = indicesUpTo(std::min(before + 1, values.rows));
    History shorter{metrics, rowsOf(values, rows), gather(keptEpochs, rows)};
    shorter.keptEpochs.back() = std::min(shorter.keptEpochs.back(), epoch);
    return shorter;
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
    return endingKeys.at(static_cast<std::size_t>(ending));
}

Ending endingAfter(bool goesOn, int epochsLeft, int epochsSinceBest, int patience)
{
    if (!goesOn)
        return Ending::Stopped;
    if (epochsLeft <= 0)
        return Ending::Completed;
    return patience > 0 && epochsSinceBest >= patience ? Ending::NoImprovement : Ending::Running;
}

const Matrix& weightOf(const Run& run, const std::string& name, int rows, int columns)
{
    const auto found = run.weights.find(name);
    if (found == run.weights.end() || found->second.rows != rows ||
        (columns > 0 && found->second.columns != columns))
        throw InputError(std::format("The weights of run {} are damaged. Train it again.", run.id));
    return found->second;
}

} // namespace lockstep
