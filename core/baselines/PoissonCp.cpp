#include "core/baselines/PoissonCp.h"

#include "core/base/Parallel.h"
#include "core/base/Stopwatch.h"

#include <unsupported/Eigen/SpecialFunctions>

namespace lockstep {
namespace {

using Vector = Eigen::ArrayXd;
using Rows = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr int cellsPerBlock = 4096;
/// A loss counts as lower if it falls by so many nats a review.
constexpr double leastImprovement = 1e-4;

/// A variational posterior over CP's factors. It keeps the two expectations that the updates need.
class Posterior {
public:
    Posterior(const ReviewTensor& tensor, int rank, RandomKey key)
        : meanWeights(Vector::Ones(rank)), geometricWeights(Vector::Ones(rank)), m_tensor(tensor)
    {
        RandomStream random(key);
        for (const ReviewTensor::Mode& mode : tensor.modes) {
            m_cells.emplace_back(mode.rows, mode.size);
            means.emplace_back(Rows::NullaryExpr(mode.size, rank, [&] { return 0.5 + random.uniform(); }));
        }
        geometric = means;
    }

    /// Shares each review among the components, in proportion to exp E ln of their rates, and sums the shares
    /// by the rows of one mode.
    Rows sharesBy(int mode) const
    {
        Rows shares = Rows::Zero(means[mode].rows(), meanWeights.size());
        parallelFor(m_cells[mode].size(), blockCount(m_cells[mode].size(), 64), [&](int begin, int end) {
            Vector rates;
            for (int row = begin; row < end; ++row) {
                for (const int cell : m_cells[mode][row]) {
                    ratesOf(cell, geometricWeights, geometric, rates);
                    rates += std::numeric_limits<double>::min(); // a small shape can take them all to 0
                    shares.row(row) += rates.transpose() / rates.sum();
                }
            }
        });
        return shares;
    }

    /// Sets one mode from the shapes of its entries, and each column's divisors for the two expectations.
    void set(int mode, const Rows& shapes, const Vector& meanDivisors, const Vector& geometricDivisors)
    {
        means[mode] = shapes.rowwise() / meanDivisors.transpose();
        parallelFor(static_cast<int>(shapes.rows()), 256, [&](int begin, int end) {
            geometric[mode].middleRows(begin, end - begin) =
                shapes.middleRows(begin, end - begin).digamma().exp().rowwise() /
                geometricDivisors.transpose();
        });
    }

    /// Each component's expected count in all cells, as if the skipped mode's column summed to 1.
    Vector masses(int skippedMode = -1) const
    {
        Vector product = meanWeights;
        for (int mode = 0; mode < countOf(means); ++mode)
            if (mode != skippedMode)
                product *= means[mode].colwise().sum().transpose();
        return product;
    }

    double loss() const
    {
        const double fit = parallelSum(m_tensor.cellCount(), cellsPerBlock, [&](int begin, int end) {
            Vector rates;
            double sum = 0;
            for (int cell = begin; cell < end; ++cell) {
                ratesOf(cell, meanWeights, means, rates);
                sum += std::log(rates.sum());
            }
            return sum;
        });
        return (masses().sum() - fit) / m_tensor.cellCount();
    }

    /// With columns that sum to 1, so that a weight is its component's expected count.
    CpFactors factors() const
    {
        const auto rank = static_cast<int>(meanWeights.size());
        CpFactors result{.weights = Matrix(1, rank + 1)};
        Eigen::Map<Eigen::ArrayXf>(result.weights.values.data(), rank) = masses().cast<float>();
        for (const Rows& mean : means) {
            Matrix& factor = result.modes.emplace_back(static_cast<int>(mean.rows()), rank);
            Eigen::Map<Eigen::ArrayXXf>(factor.values.data(), rank, factor.rows) =
                (mean.rowwise() / mean.colwise().sum()).transpose().cast<float>();
        }
        return result;
    }

    std::vector<Rows> means;
    std::vector<Rows> geometric; ///< exp E ln
    Vector meanWeights;
    Vector geometricWeights;

private:
    void ratesOf(int cell, const Vector& weights, const std::vector<Rows>& factors, Vector& rates) const
    {
        rates = weights;
        for (int mode = 0; mode < countOf(factors); ++mode)
            rates *= factors[mode].row(m_tensor.modes[mode].rows[cell]).transpose();
    }

    const ReviewTensor& m_tensor;
    std::vector<Groups> m_cells;
};

/// Calls `update(posterior, mode)` on each mode in turn, epoch after epoch.
template <typename Update>
PoissonResult train(const ReviewTensor& tensor, const PoissonOptions& options, RandomKey key,
                    const EpochObserver& observer, Update update)
{
    Posterior posterior(tensor, options.rank, key);
    const Stopwatch stopwatch;
    PoissonResult result{.factors = posterior.factors()};
    TrainingSummary& summary = result.summary;
    double lowestLoss = INFINITY;
    for (int epoch = 1, improved = 0; summary.ending == Ending::Running; ++epoch) {
        for (int mode = 0; mode < countOf(tensor.modes); ++mode)
            update(posterior, mode);
        const EpochRecord record{{"loss", posterior.loss()}};
        if (!isFinite(record)) {
            summary.ending = Ending::Diverged;
            break;
        }
        result.factors = posterior.factors();
        summary.keptEpoch = epoch;
        if (const double loss = record.front().second; loss < lowestLoss - leastImprovement) {
            lowestLoss = loss;
            improved = epoch;
        }
        summary.ending =
            endingAfter(observer(record), options.epochs - epoch, epoch - improved, options.patience);
    }
    summary.seconds = stopwatch.seconds();
    return result;
}

} // namespace

PoissonResult trainBptf(const ReviewTensor& tensor, const PoissonOptions& options, RandomKey key,
                        const EpochObserver& observer)
{
    return train(tensor, options, key, observer, [&](Posterior& posterior, int mode) {
        const Vector rates = options.shape / posterior.means[mode].mean() + posterior.masses(mode);
        posterior.set(mode, options.shape + posterior.sharesBy(mode), rates, rates);
    });
}

PoissonResult trainBnbcp(const ReviewTensor& tensor, const PoissonOptions& options, RandomKey key,
                         const EpochObserver& observer)
{
    // λ_r ~ Gamma(weightShape, scale p_r/(1 − p_r)) and p_r ~ Beta(1/R, 1 − 1/R).
    constexpr double weightShape = 0.1;
    return train(tensor, options, key, observer, [&](Posterior& posterior, int mode) {
        const Rows shares = posterior.sharesBy(mode);
        const Vector counts = shares.colwise().sum().transpose();
        const Vector totals = counts + options.shape * static_cast<double>(shares.rows());
        posterior.set(mode, options.shape + shares, totals, totals.digamma().exp());
        const Vector p = (1.0 / options.rank + counts) / (1 + weightShape + counts);
        posterior.meanWeights = (weightShape + counts) * p;
        posterior.geometricWeights = (weightShape + counts).digamma().exp() * p;
    });
}

} // namespace lockstep
