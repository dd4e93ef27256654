// Memory, and the operations of a network's layers.

#include "core/compute/conformance/Trial.h"

#include <array>

namespace lockstep::conformance {
namespace {

constexpr int layerRows = 1301;

void checkCopy(Trial& trial)
{
    Backend& backend = trial.backend();
    const Matrix first = trial.matrix(layerRows, 3);
    const Matrix second = trial.matrix(layerRows, 3);
    DeviceMatrix target = backend.zeros(layerRows, 3);
    trial.expect(target, Expected(first.values.size()));
    backend.copy(backend.upload(first), target);
    trial.expect(backend.download(target).values, widened(first.values));
    backend.copy(second.values, target.values);
    trial.expect(target, widened(second.values));
    trial.expectExactly(backend.upload(std::vector<int>()), {});
}

void checkClear(Trial& trial)
{
    DeviceMatrix matrix = trial.junk(layerRows, 7);
    trial.backend().clear(matrix);
    trial.expect(matrix, Expected(matrix.values.size()));
}

Matrix transposeOf(const Matrix& matrix)
{
    Matrix result(matrix.columns, matrix.rows);
    for (int i = 0; i < matrix.rows; ++i)
        for (int j = 0; j < matrix.columns; ++j)
            result(j, i) = matrix(i, j);
    return result;
}

void checkProduct(Trial& trial, const Matrix& left, const Matrix& right, Transposed transposed)
{
    const int rows = left.rows;
    const int inner = left.columns;
    const int columns = right.columns;
    Expected expected(area(rows, columns));
    for (int i = 0; i < rows; ++i)
        for (int j = 0; j < columns; ++j)
            for (int k = 0; k < inner; ++k)
                expected[area(i, columns) + j] += double{left(i, k)} * right(k, j);

    Backend& backend = trial.backend();
    DeviceMatrix product = trial.junk(rows, columns);
    backend.multiply(backend.upload(transposed == Transposed::Left ? transposeOf(left) : left),
                     backend.upload(transposed == Transposed::Right ? transposeOf(right) : right), transposed,
                     product);
    trial.expect(product, expected);
}

void checkMultiply(Trial& trial)
{
    for (const Transposed transposed : {Transposed::Neither, Transposed::Left, Transposed::Right}) {
        for (const auto& [rows, inner, columns] :
             {std::array{layerRows, 19, 37}, {19, layerRows, 37}, {5, 3, 1}}) {
            const Matrix left = trial.matrix(rows, inner);
            checkProduct(trial, left, trial.matrix(inner, columns), transposed);
            const Matrix patchy = trial.gradient(rows, inner);
            checkProduct(trial, patchy, trial.gradient(inner, columns), transposed);
        }
    }
}

void checkMultiplySparse(Trial& trial)
{
    Backend& backend = trial.backend();
    for (const auto& [size, width] : {std::pair{layerRows, 1},
                                      {layerRows, 32},
                                      {layerRows, 53},
                                      {layerRows, 131},
                                      {layerRows, 270},
                                      {1100, 257}}) {
        const SparseMatrix left = trial.sparseMatrix(size);
        const Matrix right = width > 260 ? trial.gradient(size, width) : trial.matrix(size, width);
        Expected expected(right.values.size());
        for (int i = 0; i < size; ++i)
            for (int entry = left.offsets[i]; entry < left.offsets[i + 1]; ++entry)
                for (int j = 0; j < width; ++j)
                    expected[area(i, width) + j] +=
                        double{left.values[entry]} * right(left.columns[entry], j);

        DeviceMatrix product = trial.junk(size, width);
        backend.multiplySparse(backend.upload(left), backend.upload(right), product);
        trial.expect(product, expected);
    }
}

void checkAdd(Trial& trial)
{
    for (const int rows : {1, layerRows}) {
        const Matrix term = trial.matrix(rows, 11);
        const Matrix start = trial.matrix(layerRows, 11);
        Expected expected = widened(start.values);
        for (std::size_t i = 0; i < expected.size(); ++i)
            expected[i] -= 0.5 * term.values[i % term.values.size()];
        DeviceMatrix sum = trial.backend().upload(start);
        trial.backend().add(trial.backend().upload(term), -0.5F, sum);
        trial.expect(sum, expected);
    }
}

void checkNormaliseRows(Trial& trial)
{
    constexpr int width = 37;
    const Matrix input = trial.gradient(layerRows, width);
    Expected expected = widened(input.values);
    Expected lengths;
    for (int row = 0; row < layerRows; ++row) {
        const std::span own = std::span(expected).subspan(area(row, width), width);
        lengths.push_back(std::max<double>(
            std::sqrt(std::inner_product(own.begin(), own.end(), own.begin(), 0.0)), Backend::negligible));
        for (double& entry : own)
            entry /= lengths.back();
    }
    DeviceMatrix values = trial.backend().upload(input);
    DeviceMatrix measured = trial.junk(layerRows, 1);
    trial.backend().normaliseRows(values, measured.values);
    trial.expect(values, expected);
    trial.expect(measured, lengths);
}

void checkNormaliseRowsBackward(Trial& trial)
{
    constexpr int width = 37;
    Backend& backend = trial.backend();
    const Matrix output = trial.matrix(layerRows, width);
    const Matrix incoming = trial.matrix(layerRows, width);
    const Matrix lengths = trial.matrix(layerRows, 1, 1, 3);
    Expected expected(output.values.size());
    for (int row = 0; row < layerRows; ++row)
        for (int i = 0; i < width; ++i)
            for (int j = 0; j < width; ++j)
                expected[area(row, width) + i] +=
                    ((i == j ? 1 : 0) - double{output(row, i)} * output(row, j)) * incoming(row, j) /
                    lengths(row, 0);
    DeviceMatrix gradient = backend.upload(incoming);
    backend.normaliseRowsBackward(backend.upload(output), backend.upload(lengths.values), gradient);
    trial.expect(gradient, expected);
}

void checkActivate(Trial& trial)
{
    for (const float dropout : {0.0F, 0.3F}) {
        const RandomKey key(7);
        const Matrix input = trial.matrix(layerRows, 11);
        Expected expected = widened(input.values);
        for (std::size_t i = 0; i < expected.size(); ++i)
            expected[i] =
                expected[i] < 0 || key.fork(3).uniform(i) < dropout ? 0 : expected[i] / (1.0 - dropout);

        DeviceMatrix values = trial.backend().upload(input);
        const Buffer<int> epoch = trial.backend().upload(std::vector{3});
        trial.backend().activate(values, {dropout, key, epoch.data()});
        trial.expect(values, expected);
    }
}

void checkActivateBackward(Trial& trial)
{
    Backend& backend = trial.backend();
    for (const float dropout : {0.0F, 0.3F}) {
        Matrix output = trial.matrix(layerRows, 11);
        for (float& entry : output.values)
            entry = std::max(entry, 0.0F);
        const Matrix incoming = trial.matrix(layerRows, 11);
        Expected expected = widened(incoming.values);
        for (std::size_t i = 0; i < expected.size(); ++i)
            expected[i] = output.values[i] == 0 ? 0 : expected[i] / (1.0 - dropout);

        DeviceMatrix gradient = backend.upload(incoming);
        backend.activateBackward(backend.upload(output), dropout, gradient);
        trial.expect(gradient, expected);
    }
}

void checkStepAdamW(Trial& trial)
{
    constexpr int width = 5;
    constexpr double meanDecay = AdamStep::meanDecay;
    constexpr double meanSquareDecay = AdamStep::meanSquareDecay;
    Backend& backend = trial.backend();
    const Matrix start = trial.matrix(layerRows, width);
    DeviceMatrix weights = backend.upload(start);
    AdamState state{backend.zeros(layerRows, width), backend.zeros(layerRows, width)};
    Expected expected = widened(start.values);
    Expected mean(expected.size());
    Expected meanSquare(expected.size());

    Buffer<int> epoch = backend.zeros<int>(1);
    const AdamStep step{epoch.data(), 0.1F, 0.2F};
    for (int number = 1; number <= 3; ++number) {
        backend.copy({&number, 1}, epoch);
        Matrix gradient = trial.matrix(layerRows, width);
        gradient(0, 0) = 0; // only ε stands between this one and 0 / 0
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const double g = gradient.values[i];
            mean[i] = meanDecay * mean[i] + (1 - meanDecay) * g;
            meanSquare[i] = meanSquareDecay * meanSquare[i] + (1 - meanSquareDecay) * g * g;
            const double m = mean[i] / (1 - std::pow(meanDecay, number));
            const double v = meanSquare[i] / (1 - std::pow(meanSquareDecay, number));
            expected[i] *= 1 - double{step.learningRate} * step.weightDecay;
            expected[i] -= step.learningRate * m / (std::sqrt(v) + AdamStep::epsilon);
        }
        backend.stepAdamW(backend.upload(gradient), step, state, weights);
    }
    trial.expect(weights, expected);
    trial.expect(state.mean, mean);
    trial.expect(state.meanSquare, meanSquare);
}

/// Each replay must see the epoch's own number, and the results of the one before. The product and the sort
/// are there because libraries do those, and so many rows make a GPU sort in several passes.
void checkRecord(Trial& trial)
{
    constexpr int rows = 10'001;
    constexpr float rate = 0.1F;
    Backend& backend = trial.backend();
    const RandomKey key(7);
    const Matrix input = trial.matrix(rows, 1, 1, 2);
    DeviceMatrix values = backend.upload(input);
    DeviceMatrix product = trial.junk(rows, 1);
    const DeviceMatrix factor = backend.upload(Matrix(1, 1, 2));
    const Buffer<int> everyRow = backend.upload(indicesUpTo(rows));
    Buffer<int> epoch = backend.zeros<int>(1);
    Buffer<double> median = backend.zeros<double>(1);
    const std::function<void()> replay = backend.record([&] {
        backend.activate(values, {rate, key, epoch.data()});
        backend.multiply(values, factor, Transposed::Neither, product);
        backend.copy(product, values);
        backend.quantiles(values.values, everyRow, std::array{0.5}, median.data());
    });

    Expected expected = widened(input.values);
    for (int number = 1; number <= 4; ++number) {
        backend.copy({&number, 1}, epoch);
        replay();
        for (int row = 0; row < rows; ++row)
            expected[row] *= key.fork(number).uniform(row) < rate ? 0 : 2 / (1.0 - rate);
    }
    trial.expect(values, expected);
    std::ranges::sort(expected);
    trial.expect(backend.download(median).front(), expected[rows / 2]);
}

} // namespace

std::vector<Check> networkChecks()
{
    return {{"copy", checkCopy, 0},
            {"clear", checkClear, 0},
            {"multiply", checkMultiply},
            {"multiplySparse", checkMultiplySparse},
            {"activate", checkActivate},
            {"activateBackward", checkActivateBackward},
            {"stepAdamW", checkStepAdamW},
            {"add", checkAdd},
            {"normaliseRows", checkNormaliseRows},
            {"normaliseRowsBackward", checkNormaliseRowsBackward},
            {"record", checkRecord}};
}

} // namespace lockstep::conformance
