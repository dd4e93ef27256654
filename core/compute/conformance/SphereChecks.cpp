// Spheres, and the statistics of their distances.

#include "core/compute/conformance/Trial.h"

#include <array>

namespace lockstep::conformance {
namespace {

constexpr int pointCount = 5003;
constexpr int pointWidth = 37;

/// An embedding, and a sphere that holds about half of some of its nodes.
struct Scene {
    static constexpr float squaredRadius = 24;
    static constexpr float beta = 0.2F;

    Matrix embedding;
    Matrix centre;
    std::vector<int> members;
    Buffer<double> radius;
    Sphere sphere;

    explicit Scene(Trial& trial)
        : embedding(trial.matrix(pointCount, pointWidth)),
          centre(trial.matrix(1, pointWidth)),
          members(trial.distinctIndices(4200, pointCount)),
          radius(trial.backend().upload(std::vector<double>{squaredRadius})),
          sphere{trial.backend().upload(centre), radius.data(), beta}
    {
    }

    double squaredDistance(int node) const
    {
        double sum = 0;
        for (int j = 0; j < pointWidth; ++j)
            sum += std::pow(double{embedding(node, j)} - centre(0, j), 2);
        return sum;
    }

    std::vector<float> allSquared() const
    {
        std::vector<float> squared(pointCount);
        for (int node = 0; node < pointCount; ++node)
            squared[node] = static_cast<float>(squaredDistance(node));
        return squared;
    }
};

void checkMeanOfRows(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    Expected expected(pointWidth);
    for (const int node : scene.members)
        for (int j = 0; j < pointWidth; ++j)
            expected[j] += double{scene.embedding(node, j)} / countOf(scene.members);

    DeviceMatrix mean = trial.junk(1, pointWidth);
    backend.meanOfRows(backend.upload(scene.embedding), backend.upload(scene.members), mean);
    trial.expect(mean, expected);
}

void checkOffsetRows(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    for (const bool isInPlace : {false, true}) {
        const Matrix before = isInPlace ? scene.embedding : trial.matrix(pointCount, pointWidth);
        Expected expected = widened(before.values);
        for (const int node : scene.members)
            for (int j = 0; j < pointWidth; ++j)
                expected[area(node, pointWidth) + j] = scene.embedding(node, j) - 0.75 * scene.centre(0, j);

        const DeviceMatrix from = backend.upload(scene.embedding);
        DeviceMatrix to = backend.upload(before);
        backend.offsetRows(isInPlace ? to : from, backend.upload(scene.members), scene.sphere.centre, -0.75F,
                           to);
        trial.expect(to, expected);
    }
}

void checkSquaredDistances(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    const Matrix before = trial.matrix(pointCount, 1);
    DeviceMatrix squared = backend.upload(before);
    Expected expected = widened(before.values);
    for (const int node : scene.members)
        expected[node] = scene.squaredDistance(node);

    backend.squaredDistances(backend.upload(scene.embedding), backend.upload(scene.members), scene.sphere,
                             squared.values);
    trial.expect(squared, expected);
}

void checkSphereLoss(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    std::vector<float> squared = scene.allSquared();
    const auto loss = [&] {
        return trial.measure(1, [&](Reading result) {
            backend.sphereLoss(backend.upload(squared), backend.upload(scene.members), scene.sphere, result);
        })[0];
    };
    double excess = 0;
    for (const int node : scene.members)
        excess += std::max(0.0, double{squared[node]} - Scene::squaredRadius);
    trial.expect(loss(), Scene::squaredRadius + excess / Scene::beta / countOf(scene.members));

    squared[scene.members.back()] = NAN;
    trial.require(std::isnan(loss()));
}

void checkShareOutside(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    const std::vector<float> squared = scene.allSquared();
    const int outside =
        countOf(filtered(scene.members, [&](int node) { return squared[node] > Scene::squaredRadius; }));
    const auto measure = [&](Reading share) {
        backend.shareOutside(backend.upload(squared), backend.upload(scene.members), scene.sphere, share);
    };
    trial.expect(trial.measure(1, measure).front(), 1.0 * outside / countOf(scene.members));
}

void checkSphereGradient(Trial& trial)
{
    Backend& backend = trial.backend();
    const Scene scene(trial);
    const std::vector<float> squared = scene.allSquared();
    const Matrix before =
        trial.matrix(pointCount, pointWidth, 0.001F, 0.002F); // about as large as the gradient
    DeviceMatrix gradient = backend.upload(before);
    Expected expected = widened(before.values);
    for (const int node : scene.members) {
        const double slope = squared[node] > Scene::squaredRadius ? 1.0 / Scene::beta : 0;
        for (int j = 0; j < pointWidth; ++j)
            expected[area(node, pointWidth) + j] =
                slope * 2 * (double{scene.embedding(node, j)} - scene.centre(0, j)) / countOf(scene.members);
    }

    backend.sphereGradient(backend.upload(scene.embedding), backend.upload(squared),
                           backend.upload(scene.members), scene.sphere, gradient);
    trial.expect(gradient, expected);
}

void checkQuantiles(Trial& trial)
{
    constexpr std::array probabilities{0.0, 0.05, 0.5, 0.5, 0.9, 0.99, 1.0};
    Backend& backend = trial.backend();
    for (const int count : {1, 2, 11, 4200}) {
        std::vector<float> values = trial.matrix(pointCount, 1).values;
        const std::vector<int> chosen = trial.distinctIndices(count, pointCount);
        Expected sorted = widened(gather(values, chosen));
        if (count > 2) {
            values[chosen.front()] = NAN;
            sorted.front() = INFINITY;
        }
        std::ranges::sort(sorted);
        Expected expected;
        for (const double probability : probabilities) {
            const double place = probability * (count - 1);
            const double low = sorted[static_cast<int>(std::floor(place))];
            const double high = sorted[static_cast<int>(std::ceil(place))];
            expected.push_back(low == high ? low : low + (place - std::floor(place)) * (high - low));
        }
        const auto quantiles = [&](Reading results) {
            backend.quantiles(backend.upload(values), backend.upload(chosen), probabilities, results);
        };
        trial.expect(trial.measure(countOf(probabilities), quantiles), expected);
    }
}

void checkAuc(Trial& trial)
{
    Backend& backend = trial.backend();
    const std::vector<int> chosen = trial.distinctIndices(3000, pointCount);
    const std::vector positives(chosen.begin(), chosen.begin() + 300);
    const std::vector negatives(chosen.begin() + 300, chosen.end());
    std::vector<float> scores(pointCount);
    for (float& score : scores)
        score = static_cast<float>(trial.random().below(20) - 10); // few values, so many ties
    for (const int positive : positives)
        scores[positive] += 3;
    const auto auc = [&] {
        return trial.measure(1, [&](Reading result) {
            backend.auc(backend.upload(scores), backend.upload(positives), backend.upload(negatives), result);
        })[0];
    };

    double wins = 0;
    for (const int positive : positives)
        for (const int negative : negatives)
            wins += scores[positive] == scores[negative] ? 0.5 : scores[positive] > scores[negative] ? 1 : 0;
    trial.expect(auc(), wins / countOf(positives) / countOf(negatives));

    scores[negatives.back()] = NAN;
    trial.require(std::isnan(auc()));
}

} // namespace

std::vector<Check> sphereChecks()
{
    return {{"meanOfRows", checkMeanOfRows},
            {"offsetRows", checkOffsetRows},
            {"squaredDistances", checkSquaredDistances},
            {"sphereLoss", checkSphereLoss},
            {"sphereGradient", checkSphereGradient},
            {"shareOutside", checkShareOutside},
            {"quantiles", checkQuantiles},
            {"auc", checkAuc, 1e-6}};
}

} // namespace lockstep::conformance
