#include "core/training/Playback.h"

#include "core/embed/Tsne.h"

namespace lockstep {

std::vector<int> frameEpochsOf(const Run& run)
{
    if (run.watched.empty() || (run.snapshots.empty() && run.embedding.empty()))
        return {};
    std::vector<int> epochs{Frame::rawFeatures};
    std::ranges::transform(run.snapshots, std::back_inserter(epochs), &Snapshot::epoch);
    if (run.snapshots.empty())
        epochs.push_back(run.summary.keptEpoch);
    return epochs;
}

Frame frameOf(Backend& backend, ModelInputs& inputs, const Run& run, int epoch, const Frame* before,
              const Progress& progress)
{
    Frame frame{epoch};
    if (const auto snapshot = std::ranges::find(run.snapshots, epoch, &Snapshot::epoch);
        snapshot != run.snapshots.end())
        frame.points = snapshot->embedding;
    else
        frame.points =
            rowsOf(epoch == Frame::rawFeatures ? inputs.graph().features : run.embedding, run.watched);
    const TsneOptions following{
        .exaggeratedSteps = 60, .steps = 160, .start = before != nullptr ? &before->map : nullptr};
    frame.map = tsne(backend, frame.points, {}, before != nullptr ? following : TsneOptions(),
                     RandomKey(run.seed).fork("map"), progress)
                    .positions;
    return frame;
}

std::vector<int> neighboursOf(const Dataset& dataset, int node)
{
    std::vector<int> neighbours;
    const auto meet = [&](int a, int b) {
        if (a == node || b == node)
            neighbours.push_back(a + b - node);
    };
    if (const ReviewLog* log = dataset.log.get())
        for (int review = 0; review < log->size(); ++review)
            meet(log->seller[review], log->nodeOf({Kind::Reviewer, log->reviewer[review]}));
    else
        for (const auto& [a, b] : dataset.graph->edges)
            meet(a, b);
    sortUnique(neighbours);
    return neighbours;
}

Matrix aroundCentre(const Matrix& points, std::span<const float> centre, const Matrix& axes)
{
    Matrix placed(points.rows, 2);
    std::vector<float> offset(points.columns);
    const auto along = [&](std::span<const float> direction) {
        return std::transform_reduce(offset.begin(), offset.end(), direction.begin(), 0.0F);
    };
    for (int index = 0; index < placed.rows; ++index) {
        std::ranges::transform(points.row(index), centre, offset.begin(), std::minus());
        const float angle = std::atan2(along(axes.row(1)), along(axes.row(0)));
        placed(index, 0) = std::sqrt(along(offset)) * std::cos(angle);
        placed(index, 1) = std::sqrt(along(offset)) * std::sin(angle);
    }
    return placed;
}

} // namespace lockstep
