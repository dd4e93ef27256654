#include "core/tensor/CpChain.h"

#include <limits>

namespace lockstep {
namespace {

static_assert(ReviewTensor::mostModes <= CpOperands::mostModes);

// Precisions of the Gaussian priors.
constexpr float freeInterceptPrecision = 0.01F;
constexpr float heldInterceptPrecision = 1e12F;
constexpr float coefficientPrecision = 1;

RowSystems makeSystems(Backend& backend, int count, int width, const CpOptions& options)
{
    return {.gradients = backend.zeros(count, width),
            .curvatures = backend.zeros(count, width * width),
            .curvatureFloor = options.curvatureFloor,
            .count = count,
            .needsCurvatures = options.inference != Inference::Sgd};
}

std::vector<float> withIntercept(std::vector<float> precisions, float interceptPrecision)
{
    precisions.push_back(interceptPrecision);
    return precisions;
}

/// How many rows' systems are built and solved together.
int rowsAtOnce(const Backend& backend, const CpFactors& factors)
{
    const int longest = std::ranges::max_element(factors.modes, {}, &Matrix::rows)->rows;
    return std::min(longest, backend.workingFloats() / (factors.rank() * (factors.rank() + 1)));
}

/// Returns the back end once it is known to have room, for its own scratch too.
Backend& withRoom(Backend& backend, const ReviewTensor& tensor, const CpFactors& factors, Inference inference)
{
    const int width = factors.rank() + 1;
    std::size_t words = area(tensor.cellCount(), 4 * countOf(tensor.modes) + 18);
    words += 2 * area(rowsAtOnce(backend, factors), width * width);
    for (const Matrix& factor : factors.modes)
        words += area(factor.rows, 2 * width + 4 + (inference == Inference::Em ? width * width : 0));
    backend.requireMemory(words * sizeof(float), "Training CP on this log");
    return backend;
}

} // namespace

CpChain::CpChain(Backend& backend, const ReviewTensor& tensor, std::span<const Target> targets,
                 const CpFactors& start, const CpOptions& options, RandomKey key)
    : m_backend(withRoom(backend, tensor, start, options.inference)),
      m_options(options),
      m_rank(start.rank()),
      m_key(key),
      m_model{.weights = backend.upload(start.weights), .cellWeight = static_cast<float>(options.cellWeight)},
      m_sampler(backend, tensor, options.zeros, m_model),
      m_rankPrior(m_rank, options.rankShape),
      m_rowSystems(makeSystems(backend, rowsAtOnce(backend, start), m_rank, options)),
      m_system(makeSystems(backend, 1, m_rank + 1, options)),
      m_weightPrecisions(backend.zeros<float>(m_rank + 1)),
      m_targetPrecisions(
          backend.upload(withIntercept(std::vector(m_rank, coefficientPrecision), freeInterceptPrecision))),
      m_readings(backend, 1 + DeviceTarget::readingCount * countOf(targets)),
      m_loss(m_readings.add())
{
    for (const Matrix& factor : start.modes)
        m_model.factors.push_back(backend.upload(factor));
    if (isGibbs() || options.inference == Inference::Em) {
        m_model.omegas = backend.zeros<float>(m_model.cellCount());
        m_cellWeights = backend.upload(std::vector(m_model.cellCount(), m_model.cellWeight));
    }
    for (const Target& target : targets)
        m_targets.emplace_back(backend, m_readings, target, m_model.factors[tensor.modeOf(target.kind)],
                               options.labelWeight, isGibbs());
    for (const DeviceMatrix* parameter : parameters())
        m_kept.push_back(backend.zeros(parameter->rows, parameter->columns));
    keep();
    m_sampler.redrawZeros(key.fork("first zeros"), m_model);
}

void CpChain::step(int epoch)
{
    m_epoch = epoch;
    m_epochKey = m_key.fork(epoch);
    if (epoch > 1)
        m_rankPrior.update(m_backend.download(m_model.weights.values), drawFor("rank prior"));
    // One draw of the Pólya-Gamma variables serves a whole sweep. Their means are cheap, so EM renews them.
    const bool isEm = m_options.inference == Inference::Em;
    if (isGibbs())
        augment();
    for (int mode = 0; mode < countOf(m_model.factors); ++mode) {
        if (isEm)
            augment();
        stepFactor(mode);
        if (m_options.stop.stop_requested())
            return;
    }
    if (isEm)
        augment();

    // Swapped zeros are as likely as ones where nothing unusual goes on, so with them the intercept stays 0.
    // A gradient step cannot follow a prior so stiff.
    const bool holdsIntercept = m_options.zeros == Zeros::Swapped;
    const bool isSgd = m_options.inference == Inference::Sgd;
    m_backend.copy(withIntercept(m_rankPrior.precisions(),
                                 holdsIntercept && !isSgd ? heldInterceptPrecision : freeInterceptPrecision),
                   m_weightPrecisions);
    m_backend.weightSystem(m_model, batchFor("weights"), m_system);
    stepRow("weights", m_model.weights, m_weightPrecisions, boundsUpTo(CpOptions::largestWeight));
    if (holdsIntercept && isSgd) {
        std::vector<float> weights = m_backend.download(m_model.weights.values);
        weights.back() = 0;
        m_backend.copy(weights, m_model.weights.values);
    }

    for (DeviceTarget& target : m_targets) {
        m_backend.targetSystem(target.factor(), target.operands(), m_system);
        stepRow(target.name(), target.operands().coefficients, m_targetPrecisions, {});
    }
    if (!isGibbs())
        m_sampler.redrawZeros(m_epochKey.fork("zeros"), m_model);
}

void CpChain::augment()
{
    m_backend.cellLogits(m_model, m_model.omegas);
    m_backend.polyaGamma(m_model.omegas, m_model.weights.row(0) + m_rank, m_cellWeights, drawFor("cells"),
                         m_model.omegas);
    for (DeviceTarget& target : m_targets)
        target.augment(drawFor("labels of " + target.name()));
}

/// No two rows of one mode share a cell, so they all step at once.
void CpChain::stepFactor(int mode)
{
    const std::string block = "mode " + std::to_string(mode);
    DeviceMatrix& factor = m_model.factors[mode];
    RowSystems& systems = m_rowSystems;
    for (systems.first = 0; systems.first < factor.rows && !m_options.stop.stop_requested();
         systems.first += systems.count) {
        systems.count = std::min(systems.gradients.rows, factor.rows - systems.first);
        m_backend.factorSystems(m_model, mode, m_sampler.groups(mode), batchFor(block), systems);
        for (DeviceTarget& target : m_targets)
            if (&target.factor() == &factor)
                m_backend.addLabels(factor, target.operands(), systems);
        rememberLikelihood(block, factor, systems);
        m_backend.addScaleMixturePrior(
            factor, {CpOptions::factorShape, m_options.factorScale, drawFor("prior of " + block)}, systems);
        move(block, systems, boundsUpTo(1), factor);
    }
}

void CpChain::stepRow(const std::string& block, DeviceMatrix& row, const Buffer<float>& precisions,
                      Bounds bounds)
{
    rememberLikelihood(block, row, m_system);
    m_backend.addGaussianPrior(row, precisions, m_system);
    move(block, m_system, bounds, row);
}

void CpChain::rememberLikelihood(const std::string& block, const DeviceMatrix& rows, RowSystems& systems)
{
    if (m_options.inference != Inference::Em)
        return;
    RowStatistics& running = m_statistics[block];
    if (running.linear.rows == 0)
        running = {m_backend.zeros(rows.rows, rows.columns),
                   m_backend.zeros(rows.rows, rows.columns * rows.columns)};
    m_backend.blendStatistics(rows, std::pow(static_cast<float>(m_epoch), -m_options.forgetting), running,
                              systems);
}

void CpChain::move(const std::string& block, const RowSystems& systems, Bounds bounds, DeviceMatrix& rows)
{
    switch (m_options.inference) {
    case Inference::Natural:
        return m_backend.stepNatural(systems, m_options.stepSize, bounds, rows);
    case Inference::Sgd:
        return m_backend.stepGradient(systems, m_options.learningRate, bounds, rows);
    case Inference::Em:
        return m_backend.stepNatural(systems, 1, bounds, rows);
    case Inference::Gibbs:
        return m_backend.drawRows(systems, drawFor("rows of " + block).key, bounds, rows);
    }
}

Bounds CpChain::boundsUpTo(float ceiling) const
{
    return m_options.range == FactorRange::Memberships ? Bounds{m_rank, ceiling} : Bounds{};
}

Minibatch CpChain::batchFor(const std::string& block) const
{
    return {isGibbs() ? std::numeric_limits<int>::max() : m_options.batch, m_epochKey.fork(block)};
}

EpochRecord CpChain::measure(std::span<const std::span<const float>> scores)
{
    m_backend.cellLoss(m_model, m_loss);
    for (int index = 0; index < countOf(m_targets); ++index)
        m_targets[index].measure(scores.empty() ? std::span<const float>() : scores[index]);
    m_readings.fetch();
    EpochRecord record{{"loss", m_readings[m_loss]}};
    for (const DeviceTarget& target : m_targets)
        target.addTo(record, m_readings);
    return record;
}

CpFactors CpChain::factors()
{
    CpFactors factors{.weights = m_backend.download(m_model.weights)};
    for (const DeviceMatrix& factor : m_model.factors)
        factors.modes.push_back(m_backend.download(factor));
    return factors;
}

std::vector<DeviceMatrix*> CpChain::parameters()
{
    std::vector<DeviceMatrix*> all{&m_model.weights};
    for (DeviceMatrix& factor : m_model.factors)
        all.push_back(&factor);
    for (DeviceTarget& target : m_targets)
        all.push_back(&target.operands().coefficients);
    return all;
}

void CpChain::keep()
{
    auto kept = m_kept.begin();
    for (const DeviceMatrix* parameter : parameters())
        m_backend.copy(*parameter, *kept++);
}

void CpChain::restore()
{
    auto kept = m_kept.begin();
    for (DeviceMatrix* parameter : parameters())
        m_backend.copy(*kept++, *parameter);
}

} // namespace lockstep
