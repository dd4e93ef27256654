#include "core/tensor/LogisticCp.h"

#include "core/base/Progress.h"
#include "core/base/Stopwatch.h"
#include "core/tensor/CpChain.h"
#include "core/tensor/Posterior.h"

namespace lockstep {
namespace {

/// Chance has a mean loss of ln 2. A high rank may start far above that, and still come down.
bool hasRunAway(double loss, double lowestSoFar)
{
    return loss > std::clamp(10 * lowestSoFar, 5.0, 1000.0);
}

/// The chain's present state.
CpResult resultOf(CpChain& chain, Backend& backend, const ReviewTensor& tensor, bool withIntercepts)
{
    CpResult result{.factors = chain.factors()};
    for (DeviceTarget& target : chain.targets()) {
        const Kind kind = target.kind();
        result.targets[target.name()] = backend.download(target.operands().coefficients);
        (target.suffix().empty() ? result.scores[kind]
                                 : result.otherScores[kind]["score" + target.suffix()]) =
            target.scores(withIntercepts);
    }
    const std::vector<double> densities = componentDensities(result.factors);
    for (const Kind kind : allKinds)
        if (result.scores[kind].empty())
            result.scores[kind] = componentScores(result.factors.modes[tensor.modeOf(kind)], densities);
    return result;
}

/// What Gibbs has drawn since its burn-in.
class Draws {
public:
    bool empty() const { return m_parameters.empty(); }

    void add(CpResult draw)
    {
        const std::vector<Matrix*> matrices = matricesOf(draw);
        m_parameters.resize(matrices.size());
        for (int index = 0; index < countOf(matrices); ++index)
            m_parameters[index].add(matrices[index]->values);
        for (const Kind kind : allKinds) {
            m_scores[kind][""].add(std::move(draw.scores[kind]));
            for (auto& [column, scores] : draw.otherScores[kind])
                m_scores[kind][column.substr(column.find(':'))].add(std::move(scores));
        }
    }

    std::vector<std::span<const float>> meansOf(std::span<const DeviceTarget> targets) const
    {
        std::vector<std::span<const float>> means;
        for (const DeviceTarget& target : empty() ? targets.first(0) : targets)
            means.emplace_back(m_scores[target.kind()].at(target.suffix()).mean());
        return means;
    }

    /// Overwrites a result of the same shape.
    void summarise(CpResult& result) const
    {
        for (auto mean = m_parameters.begin(); Matrix* matrix : matricesOf(result))
            matrix->values = (mean++)->value();
        for (const Kind kind : allKinds) {
            OtherScores& others = result.otherScores[kind];
            for (const auto& [suffix, posterior] : m_scores[kind]) {
                (suffix.empty() ? result.scores[kind] : others["score" + suffix]) = posterior.mean();
                if (!posterior.hasInterval())
                    continue;
                auto [low, high] = posterior.interval();
                others["score_low" + suffix] = std::move(low);
                others["score_high" + suffix] = std::move(high);
            }
        }
    }

private:
    static std::vector<Matrix*> matricesOf(CpResult& result)
    {
        std::vector<Matrix*> matrices{&result.factors.weights};
        for (Matrix& factor : result.factors.modes)
            matrices.push_back(&factor);
        for (auto& target : result.targets)
            matrices.push_back(&target.second);
        return matrices;
    }

    std::vector<RunningMean> m_parameters;
    PerKind<std::map<std::string, ScorePosterior>> m_scores; ///< by the target's suffix
};

} // namespace

CpResult trainCp(Backend& backend, const ReviewTensor& tensor, const Labels& labels, const CpFactors& start,
                 const CpOptions& options, RandomKey key, const EpochObserver& observer)
{
    CpChain chain(backend, tensor, targetsOf(labels), start, options, key);
    const bool isGibbs = options.inference == Inference::Gibbs;
    const int patience = isGibbs ? 0 : options.patience;
    const Stopwatch stopwatch;
    Draws draws;
    TrainingSummary summary;
    int bestEpoch = 0;
    double lowestLoss = INFINITY;
    for (int epoch = 1; summary.ending == Ending::Running; ++epoch) {
        chain.step(epoch);
        if (options.stop.stop_requested()) {
            if (epoch == 1)
                throw Stopped();
            summary.ending = Ending::Stopped;
            break;
        }
        if (isGibbs && epoch > static_cast<int>(options.burnIn * static_cast<float>(options.epochs)))
            draws.add(resultOf(chain, backend, tensor, true));
        const EpochRecord record = chain.measure(draws.meansOf(chain.targets()));
        const double loss = record.front().second;
        if (!isFinite(record) || hasRunAway(loss, lowestLoss)) {
            summary.ending = Ending::Diverged;
            break;
        }
        summary.keptEpoch = epoch;
        if (loss < lowestLoss) {
            chain.keep();
            lowestLoss = loss;
            bestEpoch = epoch;
        }
        summary.ending = endingAfter(observer(record), options.epochs - epoch, epoch - bestEpoch, patience);
    }
    summary.seconds = stopwatch.seconds();

    const bool keepsBest = patience > 0 || summary.ending == Ending::Diverged;
    if (keepsBest) {
        chain.restore();
        summary.keptEpoch = bestEpoch;
    }
    CpResult result = resultOf(chain, backend, tensor, isGibbs);
    if (!keepsBest && !draws.empty())
        draws.summarise(result);
    result.summary = summary;
    return result;
}

} // namespace lockstep
