// The likelihood side of logistic CP: cells and labels.

#include "core/base/Distributions.h"
#include "core/compute/conformance/PlainSystems.h"

#include <array>

namespace lockstep::conformance {
namespace {

constexpr int ones = 4507;
constexpr int cellCount = 2 * ones;
/// A rank, and what is asked of the systems.
struct Variant {
    int rank = 0;
    bool hasOmegas = false;
    bool needsCurvatures = true;
};
constexpr std::array variants{Variant{2}, Variant{32}, Variant{37}, Variant{5, true},
                              Variant{5, false, false}};
constexpr std::array modeSizes{3001, 83, 5};
constexpr int noMode = -1;

/// The logit of a design under coefficients that end in an intercept.
double logitOf(const Expected& design, const Matrix& coefficients)
{
    double logit = coefficients.values.back();
    for (int r = 0; r + 1 < coefficients.columns; ++r)
        logit += coefficients(0, r) * design[r];
    return logit;
}

Expected withIntercept(Expected design)
{
    design.push_back(1);
    return design;
}

struct PlainGroups {
    std::vector<int> offsets{0};
    std::vector<int> cells;

    PlainGroups(const std::vector<int>& rowOfCell, int rows)
    {
        std::vector<std::vector<int>> lists(rows);
        for (int cell = 0; cell < countOf(rowOfCell); ++cell)
            lists[rowOfCell[cell]].push_back(cell);
        for (const std::vector<int>& list : lists) {
            cells.insert(cells.end(), list.begin(), list.end());
            offsets.push_back(countOf(cells));
        }
    }
};

/// A random model, in host memory and on the back end.
struct PlainModel {
    std::vector<Matrix> factors;
    Matrix weights;
    std::vector<std::vector<int>> cells;
    std::vector<float> omegas;
    CpOperands device;

    PlainModel(Trial& trial, Variant variant, float largestWeight = 3)
        : weights(trial.matrix(1, variant.rank + 1, -largestWeight, largestWeight))
    {
        if (variant.hasOmegas)
            device.omegas = trial.backend().upload(omegas = trial.matrix(1, cellCount, 0, 1).values);
        device.weights = trial.backend().upload(weights);
        device.cellWeight = 1.5F;
        for (const int size : modeSizes) {
            device.factors.push_back(
                trial.backend().upload(factors.emplace_back(trial.matrix(size, variant.rank))));
            device.cells.push_back(
                trial.backend().upload(cells.emplace_back(trial.skewedIndices(cellCount, size))));
        }
    }

    /// For each component, the product of the cell's factor entries.
    Expected products(int cell, int skippedMode = noMode) const
    {
        Expected result(device.rank(), 1);
        for (int mode = 0; mode < countOf(factors); ++mode)
            for (int r = 0; mode != skippedMode && r < device.rank(); ++r)
                result[r] *= factors[mode](cells[mode][cell], r);
        return result;
    }

    double logit(int cell) const { return logitOf(products(cell), weights); }

    void observe(int cell, const Expected& design, double weight, PlainSystems& systems, int system) const
    {
        systems.observe(system, design, logit(cell), cell < ones, weight * device.cellWeight,
                        omegas.empty() ? std::nullopt : std::optional(weight * omegas[cell]));
    }
};

/// Random labels on two thirds of a factor's rows.
struct PlainTarget {
    static constexpr int rows = 4507;

    Matrix factor;
    Matrix coefficients;
    std::vector<float> votes;
    std::vector<float> omegas;
    CpTarget device;

    PlainTarget(Trial& trial, Variant variant)
        : factor(trial.matrix(rows, variant.rank)), coefficients(trial.matrix(1, variant.rank + 1))
    {
        for (int row = 0; row < rows; ++row) {
            votes.push_back(std::array{-0.5F, 0.0F, 3.0F}.at(trial.random().below(3)));
            if (variant.hasOmegas)
                omegas.push_back(std::abs(votes.back()) * trial.random().uniform(0, 1));
        }
        device = {trial.backend().upload(coefficients), trial.backend().upload(votes)};
        if (variant.hasOmegas)
            device.omegas = trial.backend().upload(omegas);
    }

    void observe(int row, const Expected& design, PlainSystems& systems, int system) const
    {
        if (votes[row] != 0)
            systems.observe(system, design, logitOf(widened(factor.row(row)), coefficients), votes[row] > 0,
                            std::abs(votes[row]),
                            omegas.empty() ? std::nullopt : std::optional<double>(omegas[row]));
    }
};

void checkDrawZeros(Trial& trial)
{
    Backend& backend = trial.backend();
    const RandomKey key(3);
    const std::vector<int> pool = trial.distinctIndices(700, 1000);
    for (const bool windowed : {false, true}) {
        std::vector<int> expected = trial.skewedIndices(cellCount, 1000);
        Buffer<int> cells = backend.upload(expected);
        std::vector<int> begins;
        std::vector<int> ends;
        for (int zero = 0; zero < ones; ++zero) {
            int begin = 0;
            int end = countOf(pool);
            if (windowed) {
                begin = begins.emplace_back(trial.random().below(600));
                end = ends.emplace_back(begin + 1 + trial.random().below(100));
            }
            expected[ones + zero] = pool[begin + key.below(zero, end - begin)];
        }
        backend.drawZeros({backend.upload(pool), backend.upload(begins), backend.upload(ends)}, key, cells);
        trial.expectExactly(cells, expected);
    }
}

void checkGroupCells(Trial& trial)
{
    Backend& backend = trial.backend();
    for (const int rows : modeSizes) {
        const std::vector<int> cells = trial.skewedIndices(cellCount, rows);
        const PlainGroups expected(cells, rows);
        CellGroups groups{backend.upload(std::vector(rows + 1, -1)),
                          backend.upload(std::vector(cellCount, -1))};
        backend.groupCells(backend.upload(cells), groups);
        trial.expectExactly(groups.offsets, expected.offsets);
        trial.expectExactly(groups.cells, expected.cells);
    }
}

void checkCellLoss(Trial& trial)
{
    // The larger weights make logits whose exponential overflows a float.
    for (const float largestWeight : {3.0F, 100.0F}) {
        const PlainModel model(trial, {37}, largestWeight);
        double sum = 0;
        for (int cell = 0; cell < cellCount; ++cell)
            sum += std::log1p(std::exp(cell < ones ? -model.logit(cell) : model.logit(cell)));
        trial.expect(trial.measure(1, [&](Reading loss) { trial.backend().cellLoss(model.device, loss); })[0],
                     sum / cellCount);
    }
}

void checkCellLogits(Trial& trial)
{
    const PlainModel model(trial, {37});
    Expected expected(cellCount);
    for (int cell = 0; cell < cellCount; ++cell)
        expected[cell] = model.logit(cell) - model.weights.values.back();
    DeviceMatrix logits = trial.junk(cellCount, 1);
    trial.backend().cellLogits(model.device, logits.values);
    trial.expect(logits, expected);
}

/// The sampler's own distribution is tested against its moments elsewhere.
void checkPolyaGamma(Trial& trial)
{
    constexpr int count = 1031;
    constexpr float intercept = 0.5F;
    Backend& backend = trial.backend();
    Matrix logits = trial.matrix(count, 1, -9, 9);
    std::ranges::copy(std::array{-intercept, 60.0F, -3000.0F}, logits.values.begin());
    for (const Draw draw : {Draw{}, Draw{true, RandomKey(7)}}) {
        for (const bool counted : {false, true}) {
            std::vector<float> counts;
            Expected expected;
            for (int i = 0; i < count; ++i) {
                const int times = counted ? trial.random().below(7) - 3 : 1;
                if (counted)
                    counts.push_back(static_cast<float>(times));
                const double logit = logits.values[i] + intercept;
                RandomStream random(draw.key.fork(i));
                const double mean = logit == 0 ? 0.25 : (1 / (1 + std::exp(-logit)) - 0.5) / logit;
                expected.push_back(draw.isRandom ? drawPolyaGamma(random, std::abs(times), logit)
                                                 : std::abs(times) * mean);
            }
            DeviceMatrix omegas = backend.upload(logits);
            const Buffer<float> offset = backend.upload(std::vector{intercept});
            backend.polyaGamma(omegas.values, offset.data(),
                               counted ? backend.upload(counts) : Buffer<float>(), draw, omegas.values);
            trial.expect(omegas, expected);
        }
    }
}

void checkFactorSystemsOf(Trial& trial, const PlainModel& model, Variant variant, int mode, int first)
{
    const Minibatch batch{mode == 2 ? 1100 : 150, RandomKey(5)};
    const int rank = model.device.rank();
    const int count = std::min(modeSizes[mode] - first, 301);
    const PlainGroups groups(model.cells[mode], modeSizes[mode]);
    PlainSystems systems(trial, first, count, rank);
    systems.device().needsCurvatures = variant.needsCurvatures;
    for (int row = first; row < first + count; ++row) {
        systems.clear(row - first);
        const int available = groups.offsets[row + 1] - groups.offsets[row];
        const int taken = batch.taken(available);
        for (int draw = 0; draw < taken; ++draw) {
            const int cell = groups.cells[groups.offsets[row] + batch.place(row, available, draw)];
            Expected design = model.products(cell, mode);
            for (int r = 0; r < rank; ++r)
                design[r] *= model.weights(0, r);
            model.observe(cell, design, 1.0 * available / taken, systems, row - first);
        }
    }

    Backend& backend = trial.backend();
    backend.factorSystems(model.device, mode, {backend.upload(groups.offsets), backend.upload(groups.cells)},
                          batch, systems.device());
    systems.compare();
}

void checkFactorSystems(Trial& trial)
{
    for (const Variant variant : variants) {
        const PlainModel model(trial, variant);
        checkFactorSystemsOf(trial, model, variant, 0, 2600); // rows with few cells, or none
        checkFactorSystemsOf(trial, model, variant, 1, 0);
        checkFactorSystemsOf(trial, model, variant, 2, 1); // rows with more cells than a minibatch
    }
}

void checkWeightSystem(Trial& trial)
{
    for (const Variant variant : variants) {
        const PlainModel model(trial, variant);
        for (const int size : {4200, 2 * cellCount}) {
            const Minibatch batch{size, RandomKey(5)};
            const int taken = batch.taken(cellCount);
            PlainSystems system(trial, 0, 1, variant.rank + 1);
            system.device().needsCurvatures = variant.needsCurvatures;
            system.clear(0);
            for (int draw = 0; draw < taken; ++draw) {
                const int cell = batch.place(0, cellCount, draw);
                model.observe(cell, withIntercept(model.products(cell)), 1.0 * cellCount / taken, system, 0);
            }
            trial.backend().weightSystem(model.device, batch, system.device());
            system.compare();
        }
    }
}

void checkAddLabels(Trial& trial)
{
    constexpr int first = 40;
    constexpr int count = 101;
    for (const Variant variant : variants) {
        const PlainTarget target(trial, variant);
        PlainSystems systems(trial, first, count, variant.rank);
        systems.device().needsCurvatures = variant.needsCurvatures;
        for (int system = 0; system < count; ++system)
            target.observe(first + system, widened(target.coefficients.row(0).first(variant.rank)), systems,
                           system);
        trial.backend().addLabels(trial.backend().upload(target.factor), target.device, systems.device());
        systems.compare();
    }
}

void checkTargetSystem(Trial& trial)
{
    for (const Variant variant : variants) {
        const PlainTarget target(trial, variant);
        PlainSystems system(trial, 0, 1, variant.rank + 1);
        system.device().needsCurvatures = variant.needsCurvatures;
        system.clear(0);
        for (int row = 0; row < PlainTarget::rows; ++row)
            target.observe(row, withIntercept(widened(target.factor.row(row))), system, 0);
        trial.backend().targetSystem(trial.backend().upload(target.factor), target.device, system.device());
        system.compare();
    }
}

} // namespace

std::vector<Check> cellChecks()
{
    return {{"drawZeros", checkDrawZeros, 0},    {"groupCells", checkGroupCells, 0},
            {"cellLoss", checkCellLoss},         {"cellLogits", checkCellLogits},
            {"polyaGamma", checkPolyaGamma},     {"factorSystems", checkFactorSystems},
            {"weightSystem", checkWeightSystem}, {"addLabels", checkAddLabels},
            {"targetSystem", checkTargetSystem}};
}

} // namespace lockstep::conformance
