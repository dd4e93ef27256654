#pragma once

// What the back ends' operations work on, beyond plain matrices.

#include "core/base/Random.h"
#include "core/compute/Buffer.h"

#include <vector>

namespace lockstep {

/// Where a measuring operation puts its result, in the back end's memory.
using Reading = double*;

/// The epoch's number, from 1, in the back end's memory. Recorded work reads it afresh each
/// time that it runs.
using EpochNumber = const int*;

enum class Transposed { Neither, Left, Right };

/// Entry i is dropped if key.fork(*epoch).uniform(i) < rate. A rate of 0 needs no epoch.
struct Dropout {
    float rate = 0;
    RandomKey key{0};
    EpochNumber epoch = nullptr;
};

struct AdamState {
    DeviceMatrix mean;
    DeviceMatrix meanSquare;
};

struct AdamStep {
    static constexpr float meanDecay = 0.9F;
    static constexpr float meanSquareDecay = 0.999F;
    static constexpr float epsilon = 1e-8F;

    EpochNumber number = nullptr;
    float learningRate = 0;
    float weightDecay = 0;
};

/// What attention keeps between its passes.
struct Attention {
    Buffer<int> mirrors; ///< for each of the graph's entries (i, j), the entry (j, i)
    DeviceMatrix terms;  ///< per node and head, a·z and then b·z
    DeviceMatrix shares; ///< α, per head and entry
    DeviceMatrix slopes; ///< the gradient in the logits, per head and entry
    DeviceMatrix termGradients;

    int heads() const { return shares.rows; }
    static constexpr int ownTerm(int head) { return 2 * head; }
    static constexpr int neighbourTerm(int head) { return 2 * head + 1; }
    /// Of the leaky ReLU.
    static constexpr float slopeAt(float logit) { return logit > 0 ? 1 : 0.2F; }
};

struct Sphere {
    DeviceMatrix centre; ///< one row
    Reading squaredRadius = nullptr;
    float beta = 0; ///< the share of training nodes allowed outside
};

/// A logistic CP model and its cells. A cell's logit is b + Σ_r λ_r Π_k factors[k](its row in mode k, r).
struct CpOperands {
    static constexpr int mostModes = 8;

    std::vector<DeviceMatrix> factors;
    DeviceMatrix weights;           ///< one row: λ_1 … λ_R, then b
    std::vector<Buffer<int>> cells; ///< per mode, each cell's row; the first half are ones, the rest zeros
    float cellWeight = 1;           ///< how many observations a cell counts as in a system
    Buffer<float> omegas;           ///< per cell, its Pólya-Gamma variable; empty for a model without them

    int rank() const { return weights.columns - 1; }
    int cellCount() const { return static_cast<int>(cells.front().size()); }
};

/// Where one mode of the sampled zeros is drawn from.
struct ZeroPool {
    Buffer<int> rows;
    /// Zero i draws from rows[begins[i]] to rows[ends[i] − 1]; from all the rows if these are empty.
    Buffer<int> begins;
    Buffer<int> ends;
};

/// The cells of each row of one mode, in order.
struct CellGroups {
    Buffer<int> offsets;
    Buffer<int> cells;
};

/// A stratified minibatch: of n > size cells, one from each of `size` equal stretches, counted n/size times.
struct Minibatch {
    int size = 0;
    RandomKey key;

    constexpr int taken(int count) const { return count < size ? count : size; }
    /// The place among `count` cells of the one taken as number `draw`, for the system of this row.
    constexpr int place(int row, int count, int draw) const
    {
        if (count <= size)
            return draw;
        const std::int64_t stretchStart = std::int64_t{draw} * count;
        return static_cast<int>((stretchStart + key.fork(row).below(draw, count)) / size);
    }
};

/// Labels on the rows of one mode: P(abusive) = σ(β·u + β₀) for the row u.
struct CpTarget {
    DeviceMatrix coefficients; ///< one row: β_1 … β_R, then β₀
    /// Per row, how many cells its label counts as: positive if abusive, negative if honest, 0 if unknown.
    Buffer<float> votes;
    Buffer<float> omegas; ///< per row, or empty
};

/// Whether an unknown is set to its mean or drawn. Item i draws from key.fork(i).
struct Draw {
    bool isRandom = false;
    RandomKey key{0};
};

/// The prior u ~ N(0, μ), μ ~ InvGamma(shape, scale), for a shape of at least ½.
struct ScaleMixture {
    float shape = 0;
    float scale = 0;
    Draw draw; ///< of each 1/μ, given u
};

/// For some consecutive rows of a parameter matrix, the gradient of the log posterior in each row and its
/// block of the Fisher information. An observation with design x, outcome y, logit φ and s = σ(φ) adds
/// (y − s) x to the one and max(s (1 − s), curvatureFloor) x xᵀ to the other. One with a Pólya-Gamma variable
/// ω adds (y − ½ − ω φ) x and ω x xᵀ, and the row's log posterior is then exactly quadratic.
struct RowSystems {
    DeviceMatrix gradients;  ///< a row of width W per system
    DeviceMatrix curvatures; ///< a row of W × W per system
    float curvatureFloor = 0;
    int first = 0;
    int count = 0;
    bool needsCurvatures = true; ///< otherwise they may be left as junk

    int width() const { return gradients.columns; }
};

/// For every row of a parameter matrix, running means of its system's S = Σ ω x xᵀ and t = g + S θ.
struct RowStatistics {
    DeviceMatrix linear;
    DeviceMatrix quadratic;
};

/// So many leading columns of a parameter matrix stay between 0 and the ceiling.
struct Bounds {
    int columns = 0;
    float ceiling = 0;
};

struct TsneState {
    DeviceMatrix positions;
    DeviceMatrix gradient;
    DeviceMatrix velocity;
    DeviceMatrix gains;
};

} // namespace lockstep
