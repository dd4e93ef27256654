#include "core/ocgnn/Ocgnn.h"

#include "core/base/Stopwatch.h"
#include "core/compute/EpochMetrics.h"
#include "core/ocgnn/Anchor.h"
#include "core/ocgnn/Snapshots.h"

#include <array>

namespace lockstep {
namespace {

constexpr auto spread = [] {
    std::array<double, distanceQuantiles.size()> shares{};
    std::ranges::transform(distanceQuantiles, shares.begin(),
                           [](const auto& quantile) { return quantile.second; });
    return shares;
}();
constexpr int readingsPerSphere = 16;

struct DeviceLabels {
    Buffer<int> anomalous;
    Buffer<int> normal;
    Reading auc = nullptr;

    bool hasBoth() const { return !anomalous.empty() && !normal.empty(); }
};

struct SphereState {
    const OneClassTask* task = nullptr;
    Buffer<int> nodes;
    Buffer<int> training;
    DeviceLabels validation;
    DeviceLabels heldOut;
    Sphere sphere;
    /// What an anchored network's loss is measured by: the same centre, no radius, and all nodes counted.
    Sphere point;
    Reading loss = nullptr;
    Reading outside = nullptr;
    Reading quantiles = nullptr;        ///< of the training nodes' squared distances
    Reading validationLosses = nullptr; ///< of the anomalous, then the normal
};

class OcgnnTrainer {
public:
    OcgnnTrainer(Backend& backend, Network& network, std::span<const OneClassTask> tasks,
                 const OcgnnOptions& options, RandomKey key)
        : m_backend(backend),
          m_network(network),
          m_options(options),
          m_key(key.fork(options.fitting.epochsDone)),
          m_optimiser(backend, network, options.fitting),
          m_readings(backend, readingsPerSphere * countOf(tasks)),
          m_embedding(&network.forward({})),
          m_gradient(backend.zeros(m_embedding->rows, m_embedding->columns)),
          m_squared(backend.zeros<float>(m_embedding->rows)),
          m_centreLength(backend.zeros<float>(1)),
          m_stepAndFit(backend.record([this] { stepAndMeasure(true); })),
          m_stepOnly(backend.record([this] { stepAndMeasure(false); }))
    {
        if (options.anchored)
            m_anchor = std::make_unique<Anchor>(backend, tasks, m_embedding->rows, m_embedding->columns);
        for (const OneClassTask& task : tasks)
            addSphere(task);
        embed({});
        for (const SphereState& state : m_spheres)
            if (options.fitting.start != nullptr)
                fitRadius(state);
        m_readings.fetch();
    }

    Optimiser& optimiser() { return m_optimiser; }

    /// The record's losses are of before the update, and the rest is of after it.
    Validation runEpoch(int epoch, EpochRecord& record)
    {
        double radiusTerm = 0;
        for (const SphereState& state : m_spheres)
            radiusTerm += m_readings[lossSphere(state).squaredRadius];
        (epoch % m_options.radiusEvery == 0 ? m_stepAndFit : m_stepOnly)();
        m_readings.fetch();
        double loss = 0;
        for (const SphereState& state : m_spheres)
            loss += m_readings[state.loss];
        record = {{"loss", loss}, {"loss_radius", radiusTerm}, {"loss_outside", loss - radiusTerm}};
        Validation validation;
        for (const SphereState& state : m_spheres) {
            const std::string& name = state.task->name;
            record.emplace_back("radius_" + name, std::sqrt(m_readings[state.sphere.squaredRadius]));
            record.emplace_back("outside_" + name, m_readings[state.outside]);
            for (int i = 0; i < countOf(spread); ++i)
                record.emplace_back(distanceQuantiles.at(i).first + name,
                                    std::sqrt(m_readings[state.quantiles + i]));
            if (state.validation.hasBoth()) {
                record.emplace_back("validation_auc_" + name, m_readings[state.validation.auc]);
                // Without a radius, the state is no sphere yet, and so is no checkpoint to return to.
                validation.available = epoch > m_options.radiusEvery;
                validation.auc += record.back().second;
                validation.loss += validationLoss(state);
            }
            if (state.heldOut.hasBoth())
                record.emplace_back("held_out_auc_" + name, m_readings[state.heldOut.auc]);
        }
        return validation;
    }

    Snapshot snapshot(int epoch, std::span<const int> watched)
    {
        Snapshot taken{epoch, rowsOf(m_backend.download(*m_embedding), watched),
                       Matrix(countOf(m_spheres), m_embedding->columns)};
        for (const SphereState& state : m_spheres) {
            std::ranges::copy(m_backend.download(state.sphere.centre.values),
                              taken.centres.row(countOf(taken.radii)).begin());
            taken.radii.push_back(static_cast<float>(std::sqrt(m_readings[state.sphere.squaredRadius])));
        }
        return taken;
    }

    /// Goes back to the kept state.
    std::vector<float> finish(Run& run)
    {
        run.weights = m_optimiser.restore();
        const Stopwatch stopwatch;
        embed({});
        std::vector<float> scores = m_backend.download(m_squared);
        run.summary.scoringSeconds = stopwatch.seconds();
        run.embedding = m_backend.download(*m_embedding);
        if (m_anchor)
            run.weights["anchor_means"] = m_anchor->means();
        std::tie(run.summary.hiddenUnits, run.summary.deadUnits) = m_network.countUnits();
        for (const SphereState& state : m_spheres) {
            run.weights["centre_" + state.task->name] = m_backend.download(state.sphere.centre);
            // The radius in use lags by up to φ epochs, and was measured under dropout.
            fitRadius(state);
            m_readings.fetch();
            const auto squaredRadius = static_cast<float>(m_readings[state.sphere.squaredRadius]);
            for (const int node : state.task->nodes)
                scores[node] -= squaredRadius;
        }
        return scores;
    }

private:
    const Sphere& lossSphere(const SphereState& state) const { return m_anchor ? state.point : state.sphere; }

    void addSphere(const OneClassTask& task)
    {
        const auto upload = [&](const LabelledNodes& nodes) {
            return DeviceLabels{m_backend.upload(nodes.anomalous), m_backend.upload(nodes.normal),
                                m_readings.add()};
        };
        const auto sphere = [&](float beta) {
            return Sphere{m_backend.zeros(1, m_embedding->columns), m_readings.add(), beta};
        };
        SphereState state{&task,
                          m_backend.upload(task.nodes),
                          m_backend.upload(task.training),
                          upload(task.validation),
                          upload(task.heldOut),
                          sphere(m_options.beta),
                          sphere(1),
                          m_readings.add(),
                          m_readings.add(),
                          m_readings.add(countOf(spread)),
                          m_readings.add(2)};
        m_backend.meanOfRows(*m_embedding,
                             m_backend.upload(m_options.centreOnAll ? task.population() : task.training),
                             state.sphere.centre);
        std::vector<float> centre = m_backend.download(state.sphere.centre.values);
        for (float& coordinate : m_options.centreOnAll ? std::span(centre) : std::span<float>())
            coordinate = std::copysign(std::max(std::abs(coordinate), 0.001F), coordinate);
        if (const NamedWeights* start = m_options.fitting.start;
            start != nullptr && start->contains("centre_" + task.name))
            if (const Matrix& earlier = start->at("centre_" + task.name);
                earlier.values.size() == centre.size())
                centre = earlier.values;
        m_backend.copy(centre, state.sphere.centre.values);
        m_spheres.push_back(std::move(state));
    }

    /// Lines 4 to 9 of the algorithm. Nothing here waits for the device.
    void stepAndMeasure(bool fitsRadius)
    {
        if (m_options.dropout > 0)
            embed({m_options.dropout, m_key, m_optimiser.steps()});
        m_backend.clear(m_gradient);
        for (const SphereState& state : m_spheres) {
            m_backend.sphereLoss(m_squared, state.training, lossSphere(state), state.loss);
            m_backend.sphereGradient(*m_embedding, m_squared, state.training, lossSphere(state), m_gradient);
            if (fitsRadius)
                fitRadius(state);
        }
        if (m_anchor)
            m_anchor->backward(m_gradient);
        m_network.backward(m_gradient);
        m_optimiser.step();
        embed({});
        for (const SphereState& state : m_spheres)
            measure(state);
    }

    void measure(const SphereState& state)
    {
        m_backend.quantiles(m_squared, state.training, spread, state.quantiles);
        m_backend.shareOutside(m_squared, state.training, state.sphere, state.outside);
        for (const DeviceLabels* labels : {&state.validation, &state.heldOut})
            if (labels->hasBoth())
                m_backend.auc(m_squared, labels->anomalous, labels->normal, labels->auc);
        if (state.validation.hasBoth() && m_options.fitting.lossImproves) {
            m_backend.sphereLoss(m_squared, state.validation.anomalous, lossSphere(state),
                                 state.validationLosses);
            m_backend.sphereLoss(m_squared, state.validation.normal, lossSphere(state),
                                 state.validationLosses + 1);
        }
    }

    void embed(Dropout dropout)
    {
        m_embedding = &m_network.forward(dropout);
        if (m_anchor)
            m_embedding = &m_anchor->forward(*m_embedding);
        for (SphereState& state : m_spheres) {
            // Of all unit centres this one has the least loss, so it needs no gradient.
            if (m_anchor) {
                m_backend.meanOfRows(*m_embedding, state.training, state.sphere.centre);
                m_backend.normaliseRows(state.sphere.centre, m_centreLength);
                m_backend.copy(state.sphere.centre, state.point.centre);
            }
            m_backend.squaredDistances(*m_embedding, state.nodes, state.sphere, m_squared);
        }
    }

    void fitRadius(const SphereState& state)
    {
        m_backend.quantiles(m_squared, state.training, std::array{1.0 - m_options.beta},
                            state.sphere.squaredRadius);
    }

    /// The sphere loss over both classes together.
    double validationLoss(const SphereState& state) const
    {
        const int anomalous = countOf(state.validation.anomalous);
        const int normal = countOf(state.validation.normal);
        return (m_readings[state.validationLosses] * anomalous +
                m_readings[state.validationLosses + 1] * normal) /
               (anomalous + normal);
    }

    Backend& m_backend;
    Network& m_network;
    OcgnnOptions m_options;
    RandomKey m_key;
    Optimiser m_optimiser;
    EpochMetrics m_readings;
    const DeviceMatrix* m_embedding;
    DeviceMatrix m_gradient;
    Buffer<float> m_squared;
    Buffer<float> m_centreLength;
    std::unique_ptr<Anchor> m_anchor;
    std::vector<SphereState> m_spheres;
    std::function<void()> m_stepAndFit;
    std::function<void()> m_stepOnly;
};

} // namespace

std::vector<float> trainOcgnn(Backend& backend, Network& network, std::span<const OneClassTask> tasks,
                              const OcgnnOptions& options, RandomKey key, const EpochObserver& observer,
                              Run& run)
{
    OcgnnTrainer trainer(backend, network, tasks, options, key);
    const int first = options.fitting.epochsDone;
    const std::vector<int>& watched = options.watchedRows.empty() ? run.watched : options.watchedRows;
    Snapshots recorder(run.snapshots, options.snapshots, first);
    if (recorder.wants(first))
        recorder.add(trainer.snapshot(first, watched));
    const auto epoch = [&](int number, EpochRecord& record) {
        const Validation validation = trainer.runEpoch(number, record);
        if (recorder.wants(number) && isFinite(record))
            recorder.add(trainer.snapshot(number, watched));
        return validation;
    };
    run.summary = runEpochs(trainer.optimiser(), options.fitting, epoch, observer);
    std::vector<float> scores = trainer.finish(run);
    if (options.snapshots > 0)
        recorder.insert(trainer.snapshot(run.summary.keptEpoch, watched));
    return scores;
}

} // namespace lockstep
