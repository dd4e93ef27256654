#include "core/network/Fitting.h"

#include "core/base/Stopwatch.h"

namespace lockstep {

Optimiser::Optimiser(Backend& backend, Network& network, const FittingOptions& options)
    : m_backend(backend), m_options(options), m_steps(backend.zeros<int>(1))
{
    if (options.start != nullptr)
        network.load(*options.start);
    for (const auto& [name, weight] : network.weights())
        track(name, *weight);
}

void Optimiser::track(const std::string& name, Weight& weight)
{
    const auto zeros = [&] { return m_backend.zeros(weight.values.rows, weight.values.columns); };
    m_weights.push_back({name, &weight, {zeros(), zeros()}, zeros()});
    m_backend.copy(weight.values, m_weights.back().kept);
}

void Optimiser::beginEpoch(int epoch)
{
    const int steps = epoch - m_options.epochsDone;
    m_backend.copy({&steps, 1}, m_steps);
}

void Optimiser::step()
{
    for (Tracked& one : m_weights)
        m_backend.stepAdamW(one.weight->gradient, {steps(), m_options.learningRate, m_options.weightDecay},
                            one.adam, one.weight->values);
}

void Optimiser::keep()
{
    for (Tracked& one : m_weights)
        m_backend.copy(one.weight->values, one.kept);
}

NamedWeights Optimiser::restore()
{
    NamedWeights weights;
    for (const Tracked& one : m_weights) {
        m_backend.copy(one.kept, one.weight->values);
        weights[one.name] = m_backend.download(one.kept);
    }
    return weights;
}

std::int64_t Optimiser::parameters() const
{
    return std::transform_reduce(m_weights.begin(), m_weights.end(), std::int64_t{0}, std::plus(),
                                 [](const Tracked& one) { return std::ssize(one.kept.values); });
}

TrainingSummary runEpochs(Optimiser& optimiser, const FittingOptions& options,
                          const std::function<Validation(int, EpochRecord&)>& epoch,
                          const EpochObserver& observer)
{
    const Stopwatch stopwatch;
    TrainingSummary summary{.keptEpoch = options.epochsDone, .parameters = optimiser.parameters()};
    Validation best;
    for (int number = options.epochsDone + 1; summary.ending == Ending::Running; ++number) {
        EpochRecord record;
        optimiser.beginEpoch(number);
        const Validation validation = epoch(number, record);
        if (!isFinite(record)) {
            summary.ending = Ending::Diverged;
            break;
        }
        const bool stopsEarly = options.patience > 0 && validation.available;
        if (!stopsEarly || validation.auc >= best.auc ||
            (options.lossImproves && validation.loss <= best.loss)) {
            optimiser.keep();
            best = validation;
            summary.keptEpoch = number;
        }
        summary.ending = endingAfter(observer(record), options.epochs - number, number - summary.keptEpoch,
                                     options.patience);
    }
    summary.seconds = stopwatch.seconds();
    return summary;
}

} // namespace lockstep
