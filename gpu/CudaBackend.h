#pragma once

#include "core/compute/Backend.h"
#include "gpu/Blas.h"

namespace lockstep::gpu {

/// The Backend on a CUDA card: cuBLAS for dense products, CUB for sorting, and the kernels in `kernels/`. No
/// sum uses atomics, so a seed repeats exactly.
class CudaBackend final : public Backend {
public:
    explicit CudaBackend(std::string card);

    std::string name() const override { return "cuda"; }
    std::string description() const override { return m_card; }
    std::function<void()> record(std::function<void()> work) override
    {
        return m_stream.record(std::move(work));
    }
    std::size_t memorySize() const override;
    void requireMemory(std::size_t bytes, const std::string& purpose) override;
    int workingFloats() const override { return 1 << 26; }
    void clear(DeviceMatrix& matrix) override;

    void multiply(const DeviceMatrix& left, const DeviceMatrix& right, Transposed transposed,
                  DeviceMatrix& product) override;
    void multiplySparse(const DeviceSparse& left, const DeviceMatrix& right, DeviceMatrix& product) override;
    void activate(DeviceMatrix& values, Dropout dropout) override;
    void activateBackward(const DeviceMatrix& output, float dropout, DeviceMatrix& gradient) override;
    void stepAdamW(const DeviceMatrix& gradient, AdamStep step, AdamState& state,
                   DeviceMatrix& weights) override;

    void add(const DeviceMatrix& term, float scale, DeviceMatrix& sum) override;
    void normaliseRows(DeviceMatrix& values, Buffer<float>& lengths) override;
    void normaliseRowsBackward(const DeviceMatrix& output, const Buffer<float>& lengths,
                               DeviceMatrix& gradient) override;
    void pool(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& bias,
              DeviceMatrix& pooled, Buffer<int>& winners) override;
    void poolBackward(const DeviceSparse& graph, const Buffer<int>& winners, const DeviceMatrix& gradient,
                      DeviceMatrix& valueGradient) override;
    void attend(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& vectors,
                Attention& state, DeviceMatrix& output) override;
    void attendBackward(const DeviceSparse& graph, const DeviceMatrix& values, const DeviceMatrix& vectors,
                        const DeviceMatrix& gradient, Attention& state, DeviceMatrix& valueGradient,
                        DeviceMatrix& vectorGradient) override;

    void shareOutside(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                      Reading share) override;
    void meanOfRows(const DeviceMatrix& matrix, const Buffer<int>& rows, DeviceMatrix& mean) override;
    void offsetRows(const DeviceMatrix& from, const Buffer<int>& rows, const DeviceMatrix& offset,
                    float scale, DeviceMatrix& to) override;
    void squaredDistances(const DeviceMatrix& embedding, const Buffer<int>& nodes, const Sphere& sphere,
                          Buffer<float>& squared) override;
    void sphereLoss(const Buffer<float>& squared, const Buffer<int>& nodes, const Sphere& sphere,
                    Reading loss) override;
    void sphereGradient(const DeviceMatrix& embedding, const Buffer<float>& squared, const Buffer<int>& nodes,
                        const Sphere& sphere, DeviceMatrix& gradient) override;

    void quantiles(const Buffer<float>& values, const Buffer<int>& chosen,
                   std::span<const double> probabilities, Reading results) override;
    void auc(const Buffer<float>& scores, const Buffer<int>& positives, const Buffer<int>& negatives,
             Reading result) override;

    void drawZeros(const ZeroPool& pool, RandomKey key, Buffer<int>& cells) override;
    void groupCells(const Buffer<int>& cells, CellGroups& groups) override;
    void cellLoss(const CpOperands& model, Reading loss) override;
    void cellLogits(const CpOperands& model, Buffer<float>& logits) override;
    void polyaGamma(const Buffer<float>& logits, const float* intercept, const Buffer<float>& counts,
                    Draw draw, Buffer<float>& omegas) override;
    void factorSystems(const CpOperands& model, int mode, const CellGroups& groups, Minibatch batch,
                       RowSystems& systems) override;
    void weightSystem(const CpOperands& model, Minibatch batch, RowSystems& system) override;
    void addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems) override;
    void targetSystem(const DeviceMatrix& factor, const CpTarget& target, RowSystems& system) override;
    void addGaussianPrior(const DeviceMatrix& parameters, const Buffer<float>& precisions,
                          RowSystems& systems) override;
    void addScaleMixturePrior(const DeviceMatrix& parameters, ScaleMixture prior,
                              RowSystems& systems) override;
    void blendStatistics(const DeviceMatrix& parameters, float rate, RowStatistics& running,
                         RowSystems& systems) override;
    void stepGradient(const RowSystems& systems, float rate, Bounds bounds,
                      DeviceMatrix& parameters) override;
    void drawRows(const RowSystems& systems, RandomKey key, Bounds bounds, DeviceMatrix& parameters) override;
    void stepNatural(const RowSystems& systems, float stepSize, Bounds bounds,
                     DeviceMatrix& parameters) override;

    void nearestNeighbours(const DeviceMatrix& points, const DeviceMatrix& queries, Buffer<int>& indices,
                           DeviceMatrix& squared) override;
    void tsneGradient(const DeviceSparse& affinities, float exaggeration, TsneState& state) override;
    void stepTsne(float learningRate, float momentum, TsneState& state) override;

protected:
    DeviceMemory allocateZeroed(std::size_t bytes) override;
    void copyBytes(const void* from, void* to, std::size_t bytes, Route route) override;

private:
    std::string m_card;
    Stream m_stream;
    Blas m_blas;
};

} // namespace lockstep::gpu
