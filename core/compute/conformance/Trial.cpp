#include "core/compute/conformance/Trial.h"

#include <bit>

namespace lockstep::conformance {

Matrix Trial::matrix(int rows, int columns, float low, float high)
{
    Matrix result(rows, columns);
    for (float& entry : result.values)
        entry = m_random.uniform(low, high);
    return result;
}

Matrix Trial::gradient(int rows, int columns)
{
    Matrix values = matrix(rows, columns);
    for (int row = 1; row < rows; ++row)
        if (m_random.chance(0.7))
            std::ranges::fill(values.row(row), 0);
    return values;
}

SparseMatrix Trial::sparseMatrix(int size)
{
    std::vector<SparseMatrix::Entry> entries;
    for (const int row : skewedIndices(8 * size, size - 1))
        entries.push_back({row + 1, m_random.below(size), m_random.uniform(0, 1)});
    for (int column = 0; column < size; ++column)
        entries.push_back({size - 1, column, m_random.uniform(0, 0.1F)});
    return SparseMatrix::fromEntries(size, std::move(entries));
}

std::vector<int> Trial::skewedIndices(int count, int bound)
{
    std::vector<int> indices(count);
    for (int& index : indices)
        index = static_cast<int>(bound * std::pow(m_random.uniform(), 3));
    return indices;
}

std::vector<int> Trial::distinctIndices(int count, int bound)
{
    std::vector<int> indices = indicesUpTo(bound);
    m_random.shuffle(indices);
    indices.resize(count);
    return indices;
}

std::vector<float> Trial::measure(int count, const std::function<void(Reading)>& operation)
{
    Buffer<double> readings = m_backend.upload(std::vector<double>(count, 7));
    operation(readings.data());
    const std::vector<double> results = m_backend.download(readings);
    return {results.begin(), results.end()};
}

void Trial::expect(std::span<const float> actual, const Expected& expected)
{
    require(actual.size() == expected.size() && !expected.empty());
    double sumOfSquares = 0;
    for (const double value : expected)
        sumOfSquares += std::isfinite(value) ? value * value : 0;
    const double typicalSize = std::sqrt(sumOfSquares / countOf(expected));
    for (std::size_t i = 0; i < std::min(actual.size(), expected.size()); ++i)
        compare(actual[i], expected[i], typicalSize);
}

void Trial::expect(const DeviceMatrix& actual, const Expected& expected)
{
    expect(m_backend.download(actual.values), expected);
}

void Trial::expect(double actual, double expected)
{
    compare(actual, expected, 0);
}

void Trial::expectExactly(const Buffer<int>& actual, const std::vector<int>& expected)
{
    require(m_backend.download(actual) == expected);
}

void Trial::require(bool condition)
{
    if (!condition)
        m_error = INFINITY;
}

void Trial::compare(double actual, double expected, double typicalSize)
{
    m_fingerprint = m_fingerprint.fork(std::bit_cast<std::uint64_t>(actual));
    if (actual == expected)
        return;
    const double error = std::abs(actual - expected) / (std::abs(expected) + typicalSize);
    require(!std::isnan(error));
    m_error = std::max(m_error, error);
}

} // namespace lockstep::conformance
