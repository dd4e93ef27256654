#pragma once

// The conformance suite's checks use these helpers to make up inputs and to compare results. The checks
// choose sizes that are no multiple of a vector's lanes and that span several blocks of work. They start
// their outputs as junk, which an operation must overwrite.

#include "core/base/Sequences.h"
#include "core/compute/Backend.h"

namespace lockstep::conformance {

/// Results of a plain loop, laid out like those that they are compared with.
using Expected = std::vector<double>;

inline Expected widened(std::span<const float> values)
{
    return {values.begin(), values.end()};
}

/// Makes up one operation's inputs, and measures its results against the expected ones.
class Trial {
public:
    Trial(Backend& backend, RandomKey key) : m_backend(backend), m_random(key) {}

    Backend& backend() { return m_backend; }
    RandomStream& random() { return m_random; }

    Matrix matrix(int rows, int columns, float low = -1, float high = 1);
    /// Most of its rows are 0.
    Matrix gradient(int rows, int columns);
    DeviceMatrix junk(int rows, int columns) { return m_backend.upload(matrix(rows, columns, 5, 9)); }
    /// Rows of very different lengths: the first is empty, and the last is full.
    SparseMatrix sparseMatrix(int size);
    /// `count` numbers below `bound`, the low ones far more often than the high.
    std::vector<int> skewedIndices(int count, int bound);
    /// `count` different numbers below `bound`, in no order.
    std::vector<int> distinctIndices(int count, int bound);

    /// What `operation` puts into a reading of this size.
    std::vector<float> measure(int count, const std::function<void(Reading)>& operation);

    /// An entry's error is relative to its expected size plus the root mean square of all, since a sum that
    /// cancels is no more accurate than its terms.
    void expect(std::span<const float> actual, const Expected& expected);
    void expect(const DeviceMatrix& actual, const Expected& expected);
    void expect(double actual, double expected);
    void expectExactly(const Buffer<int>& actual, const std::vector<int>& expected);
    void require(bool condition);

    double error() const { return m_error; }
    std::uint64_t fingerprint() const { return m_fingerprint.bits(0); }

private:
    void compare(double actual, double expected, double typicalSize);

    Backend& m_backend;
    RandomStream m_random;
    double m_error = 0;
    RandomKey m_fingerprint;
};

struct Check {
    const char* operation = nullptr;
    void (*run)(Trial& trial) = nullptr;
    double tolerance = 1e-4;
};

std::vector<Check> networkChecks();
std::vector<Check> neighbourhoodChecks();
std::vector<Check> sphereChecks();
std::vector<Check> cellChecks();
std::vector<Check> stepChecks();
std::vector<Check> tsneChecks();

} // namespace lockstep::conformance
