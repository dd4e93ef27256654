#include "core/base/Parallel.h"
#include "core/base/Stopwatch.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/embed/Tsne.h"
#include "tests/bench/speed/Peer.h"
#include "tests/bench/speed/Race.h"

#include <cblas.h>

#include <format>

namespace lockstep {
namespace {

/// Gaussian clusters of unequal sizes, which overlap a little.
Matrix clusters(int count, int width)
{
    constexpr int clusterCount = 30;
    RandomStream random(RandomKey(1));
    Matrix centres(clusterCount, width);
    std::ranges::generate(centres.values, [&] { return static_cast<float>(random.normal()); });
    Matrix points(count, width);
    for (int point = 0; point < count; ++point)
        std::ranges::transform(centres.row(random.below(1 + random.below(clusterCount))),
                               points.row(point).begin(),
                               [&](float centre) { return centre + static_cast<float>(random.normal()); });
    return points;
}

/// KL(P‖Q), with Q summed over every pair.
double divergenceOf(const SparseMatrix& affinities, const std::vector<float>& map)
{
    const int count = affinities.size();
    const auto kernel = [&](int one, int other) {
        const double dx = map[area(one, 2)] - map[area(other, 2)];
        const double dy = map[area(one, 2) + 1] - map[area(other, 2) + 1];
        return 1 / (1 + dx * dx + dy * dy);
    };
    const double total = parallelSum(count, 64, [&](int begin, int end) {
        double sum = 0;
        for (int point = begin; point < end; ++point)
            for (int other = 0; other < point; ++other)
                sum += 2 * kernel(point, other);
        return sum;
    });
    double divergence = 0;
    for (int point = 0; point < count; ++point)
        for (int entry = affinities.offsets[point]; entry < affinities.offsets[point + 1]; ++entry)
            if (const double p = affinities.values[entry]; p > 0)
                divergence += p * std::log(p * total / kernel(point, affinities.columns[entry]));
    return divergence;
}

double secondsOf(const std::function<void()>& work)
{
    const Stopwatch stopwatch;
    work();
    return stopwatch.seconds();
}

} // namespace

void raceTsne(const RaceTable& table)
{
    const std::string work = "t-SNE of 20,000 × 32";
    if (!table.wants(work))
        return;
    const Matrix points = clusters(20'000, 32);
    const TsneOptions options{.exaggeratedSteps = 250, .steps = 500, .mostFitted = points.rows}; // openTSNE's
    CpuBackend backend;
    Matrix map;
    const auto fit = [&] { map = tsne(backend, points, {}, options, RandomKey(1), {}).positions; };
    fit();

    Peer peer;
    peer.give("points", points);
    peer.give("finished", map);
    const std::string variant =
        peer.start("tsne.py", {std::format("exaggerated_steps={}", options.exaggeratedSteps),
                               std::format("steps={}", options.steps)});
    const Race race(3, [&] { return secondsOf(fit); }, [&] { return peer.run(); });
    const SparseMatrix affinities = affinitiesOf(backend, points, options.perplexity, {});
    RaceTable::print(work, "openTSNE: " + variant, race, race.timesAsFast(),
                     std::format("KL {:.3f}; {:.3f}", divergenceOf(affinities, map.values),
                                 divergenceOf(affinities, peer.result())));
}

/// The dense matrix is far larger than any cache and the entries are random, so each must fetch its row.
void raceSparseProduct(const RaceTable& table)
{
    constexpr int rows = 4'000'000;
    constexpr int entriesPerRow = 8;
    constexpr int width = 64;
    const std::string work = "Sparse × dense, 32 million entries × 64";
    if (!table.wants(work))
        return;
    RandomStream random(RandomKey(1));
    SparseMatrix sparse;
    for (int row = 0; row < rows; ++row) {
        for (int entry = 0; entry < entriesPerRow; ++entry) {
            sparse.columns.push_back(random.below(rows));
            sparse.values.push_back(random.uniform(-1, 1));
        }
        sparse.offsets.push_back(countOf(sparse.columns));
    }
    CpuBackend backend;
    const DeviceSparse left = backend.upload(sparse);
    DeviceMatrix right = backend.zeros(rows, width);
    DeviceMatrix product = backend.zeros(rows, width);
    std::ranges::generate(right.values.span(), [&] { return random.uniform(-1, 1); });

    // In words: each entry's column, value and row, and the product.
    const double moved = entriesPerRow * (2.0 + width) + width;
    const auto readAsMuch = [&] {
        const auto sum = [&](int begin, int end) {
            return cblas_sasum((end - begin) * width, right.row(begin), 1);
        };
        return secondsOf([&] { parallelSum(rows, 1 << 15, sum); }) * moved / width;
    };
    const Race race(
        9, [&] { return secondsOf([&] { backend.multiplySparse(left, right, product); }); }, readAsMuch);

    double worst = 0;
    for (int row = 0; row < rows; ++row) {
        double exact = 0;
        for (int entry = sparse.offsets[row]; entry < sparse.offsets[row + 1]; ++entry)
            exact += double{sparse.values[entry]} * right.row(sparse.columns[entry])[row % width];
        worst = std::max(std::abs(exact - product.row(row)[row % width]), worst);
    }
    RaceTable::print(work,
                     std::format("reading as many bytes in order, at {:.0f} GB/s",
                                 moved * rows * sizeof(float) / meanOf(race.theirs) / 1e9),
                     race, race.shareOfTheirSpeed(), std::format("error {:.0e}", worst));
}

} // namespace lockstep
