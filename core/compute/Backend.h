#pragma once

// A Backend does the models' arithmetic on one device. core/compute/cpu implements it for the CPU, and gpu/
// for CUDA cards.

#include "core/compute/Operands.h"

#include <functional>
#include <string>

namespace lockstep {

/// The coarse operations of the networks, CP and t-SNE. Buffers stay on their device for a whole run,
/// outputs are allocated by the caller, and reductions run in a fixed order, so that a seed repeats.
/// Operations may run after they return; only uploads and downloads wait. Each has a row in the conformance
/// suite, and any may throw DeviceError. Use a back end from one thread at a time,
/// and let it outlive its buffers.
class Backend {
public:
    virtual ~Backend() = default;

    /// "cpu" or "cuda".
    virtual std::string name() const = 0;
    /// For people: "CPU, 2 threads".
    virtual std::string description() const = 0;

    /// Returns a function that does what `work` does, perhaps by replaying its operations without calling it.
    /// So `work` must call the same ones on the same buffers every time, and neither allocate,
    /// upload nor download.
    virtual std::function<void()> record(std::function<void()> work) { return work; }

    // Memory

    /// Throws if `purpose` ("Training this network") would not fit: DeviceError on a GPU, and InputError on
    /// the CPU, where there is nothing to fall back on.
    virtual void requireMemory(std::size_t bytes, const std::string& purpose) = 0;
    /// The bytes that the device has in all, by which batches are sized.
    virtual std::size_t memorySize() const = 0;
    /// How many floats to build and use up at a time: few enough for a cache, or enough to fill a GPU.
    virtual int workingFloats() const = 0;

    template <typename T>
    Buffer<T> zeros(std::size_t size)
    {
        return {allocateZeroed(size * sizeof(T)), size};
    }
    template <typename T>
    Buffer<T> upload(const std::vector<T>& values)
    {
        Buffer<T> buffer = zeros<T>(values.size());
        copyBytes(values.data(), buffer.data(), values.size() * sizeof(T), Route::Upload);
        return buffer;
    }
    template <typename T>
    std::vector<T> download(const Buffer<T>& buffer)
    {
        std::vector<T> values(buffer.size());
        copyBytes(buffer.data(), values.data(), values.size() * sizeof(T), Route::Download);
        return values;
    }
    DeviceMatrix zeros(int rows, int columns);
    DeviceMatrix upload(const Matrix& matrix);
    DeviceSparse upload(const SparseMatrix& matrix);
    Matrix download(const DeviceMatrix& matrix);
    /// Fills `to` with the first entries of `from`.
    void copy(const DeviceMatrix& from, DeviceMatrix& to);
    template <typename T>
    void copy(std::span<const std::type_identity_t<T>> fromHost, Buffer<T>& to)
    {
        copyBytes(fromHost.data(), to.data(), fromHost.size_bytes(), Route::Upload);
    }
    virtual void clear(DeviceMatrix& matrix) = 0;

    // Networks

    virtual void multiply(const DeviceMatrix& left, const DeviceMatrix& right, Transposed transposed,
                          DeviceMatrix& product) = 0;
    virtual void multiplySparse(const DeviceSparse& left, const DeviceMatrix& right,
                                DeviceMatrix& product) = 0;
    /// ReLU, then inverted dropout.
    virtual void activate(DeviceMatrix& values, Dropout dropout) = 0;
    /// Takes a gradient back through activate(), given its output.
    virtual void activateBackward(const DeviceMatrix& output, float dropout, DeviceMatrix& gradient) = 0;
    /// AdamW (Loshchilov and Hutter 2019).
    virtual void stepAdamW(const DeviceMatrix& gradient, AdamStep step, AdamState& state,
                           DeviceMatrix& weights) = 0;

    /// sum += scale × term. A term of one row is added to every row.
    virtual void add(const DeviceMatrix& term, float scale, DeviceMatrix& sum) = 0;
    /// Divides each row by its length, which counts as at least `negligible`.
    virtual void normaliseRows(DeviceMatrix& values, Buffer<float>& lengths) = 0;
    virtual void normaliseRowsBackward(const DeviceMatrix& output, const Buffer<float>& lengths,
                                       DeviceMatrix& gradient) = 0;

    // Neighbourhoods, in a graph that is symmetric and has every loop. Its values play no part.

    /// ReLU(bias + the largest value among the neighbours), by column. A winner is the first neighbour with
    /// that value, or −1 where the result is 0.
    virtual void pool(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& bias,
                      DeviceMatrix& pooled, Buffer<int>& winners) = 0;
    virtual void poolBackward(const DeviceSparse& graph, const Buffer<int>& winners,
                              const DeviceMatrix& gradient, DeviceMatrix& valueGradient) = 0;
    /// For each head, out_i = Σ_j α_ij z_j, where α_i is the softmax over the neighbours j of LeakyReLU(a·z_i
    /// + b·z_j) (Veličković et al. 2018). The heads stand side by side, and `vectors` has the rows a and b.
    virtual void attend(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& vectors,
                        Attention& state, DeviceMatrix& output) = 0;
    /// After attend() on the same state.
    virtual void attendBackward(const DeviceSparse& graph, const DeviceMatrix& values,
                                const DeviceMatrix& vectors, const DeviceMatrix& gradient, Attention& state,
                                DeviceMatrix& valueGradient, DeviceMatrix& vectorGradient) = 0;
    Attention attentionFor(const SparseMatrix& graph, int heads);

    // Spheres

    virtual void meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean) = 0;
    /// Sets these rows of `to` to those of `from`, plus scale × the one row of `offset`. The two may be the
    /// same.
    virtual void offsetRows(const DeviceMatrix& from, const Buffer<int>& rows, const DeviceMatrix& offset,
                            float scale, DeviceMatrix& to) = 0;
    /// Sets the entries of these nodes only.
    virtual void squaredDistances(const DeviceMatrix& embedding, const Buffer<int>& nodes,
                                  const Sphere& sphere, Buffer<float>& squared) = 0;
    /// r² + Σ [d² − r²]⁺ / (β K) over the K nodes. NaN if one of the distances is.
    virtual void sphereLoss(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                            Reading loss) = 0;
    /// Of these nodes, those with d² > r².
    virtual void shareOutside(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                              Reading share) = 0;
    /// Sets these nodes' rows to the gradient of sphereLoss() in the embedding.
    virtual void sphereGradient(const DeviceMatrix& embedding, const Buffer<float>& squared,
                                const Buffer<int>& nodes, const Sphere& sphere, DeviceMatrix& gradient) = 0;

    // Statistics

    /// Quantiles of the chosen values (at least one), interpolated linearly, for ascending probabilities. NaN
    /// counts as +∞.
    virtual void quantiles(const Buffer<float>& values, const Buffer<int>& chosen,
                           std::span<const double> probabilities, Reading results) = 0;
    /// Of at least one of each class. Ties count as half. NaN if one of the scores is.
    virtual void auc(const Buffer<float>& scores, const Buffer<int>& positives, const Buffer<int>& negatives,
                     Reading result) = 0;

    // Logistic CP

    /// Redraws the second half of one mode's cells. Pools of one size pick alike under one key.
    virtual void drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells) = 0;
    virtual void groupCells(const Buffer<int>& cells, CellGroups& groups) = 0;
    /// The mean negative log likelihood of the cells.
    virtual void cellLoss(const CpOperands& model, Reading loss) = 0;
    /// Each cell's logit, less the intercept.
    virtual void cellLogits(const CpOperands& model, Buffer<float>& logits) = 0;
    /// Sets ω_i to the mean or a draw of PG(|count_i|, logit_i + intercept). Empty counts are all 1, and a
    /// draw needs whole ones. `omegas` may be `logits`.
    virtual void polyaGamma(const Buffer<float>& logits, const float* intercept, const Buffer<float>& counts,
                            Draw draw, Buffer<float>& omegas) = 0;
    /// Sets the systems of one mode's factor rows from their cells.
    virtual void factorSystems(const CpOperands& model, int mode, const CellGroups& groups, Minibatch batch,
                               RowSystems& systems) = 0;
    /// Sets the one system of the weights from all cells.
    virtual void weightSystem(const CpOperands& model, Minibatch batch, RowSystems& system) = 0;
    /// Adds each labelled row's label to its system.
    virtual void addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems) = 0;
    /// Sets the one system of the target's coefficients from all labels.
    virtual void targetSystem(const DeviceMatrix& factor, const CpTarget& target, RowSystems& system) = 0;
    /// Adds independent zero-mean Gaussian priors, with a precision per column.
    virtual void addGaussianPrior(const DeviceMatrix& parameters, const Buffer<float>& precisions,
                                  RowSystems& systems) = 0;
    /// Adds a Gaussian prior with the precision 1/μ of each entry.
    /// Entries are numbered through all parameters.
    virtual void addScaleMixturePrior(const DeviceMatrix& parameters, ScaleMixture prior,
                                      RowSystems& systems) = 0;
    /// Moves the rows' running statistics by `rate` of the way to those of their systems, and then sets the
    /// systems to what the running statistics say at these parameters.
    virtual void blendStatistics(const DeviceMatrix& parameters, float rate, RowStatistics& running,
                                 RowSystems& systems) = 0;
    /// θ += rate × g, cut back to the bounds. Entries that end up smaller than `negligible` become 0.
    virtual void stepGradient(const RowSystems& systems, float rate, Bounds bounds,
                              DeviceMatrix& parameters) = 0;
    /// Moves each row by `stepSize` of the way to the maximum of its quadratic model, θ + F⁻¹g. If any
    /// columns are bounded, the maximum is approached by `coordinateSweeps` of coordinate ascent; otherwise
    /// it is solved by Cholesky. Entries that end up smaller than `negligible` become 0.
    virtual void stepNatural(const RowSystems& systems, float stepSize, Bounds bounds,
                             DeviceMatrix& parameters) = 0;
    /// Draws each row from N(θ + F⁻¹g, F⁻¹), as θ + L⁻ᵀ(L⁻¹g + z) where F = L Lᵀ. If any columns are bounded,
    /// it draws each entry in turn given the others instead.
    /// Entry i of all parameters draws from key.fork(i).
    virtual void drawRows(const RowSystems& systems, RandomKey key, Bounds bounds,
                          DeviceMatrix& parameters) = 0;
    static constexpr int coordinateSweeps = 6;
    /// Entries that kept shrinking would become subnormal, and products of those are very slow.
    static constexpr float negligible = 1e-6F;

    // t-SNE

    /// For each query, its `squared.columns` nearest points, nearest first.
    virtual void nearestNeighbours(const DeviceMatrix& points, const DeviceMatrix& queries,
                                   Buffer<int>& indices, DeviceMatrix& squared) = 0;
    /// A quarter of the gradient of KL(P‖Q), with attraction multiplied by `exaggeration`. Repulsion is
    /// approximated, to within a few percent.
    virtual void tsneGradient(const DeviceSparse& affinities, float exaggeration, TsneState& state) = 0;
    /// Momentum with a gain per coordinate, which rises by 0.2 while the gradient opposes the velocity and
    /// otherwise shrinks by 0.8, to no less than 0.01.
    virtual void stepTsne(float learningRate, float momentum, TsneState& state) = 0;

protected:
    enum class Route { Upload, Download, WithinDevice };

    virtual DeviceMemory allocateZeroed(std::size_t bytes) = 0;
    virtual void copyBytes(const void* from, void* to, std::size_t bytes, Route route) = 0;
};

} // namespace lockstep
