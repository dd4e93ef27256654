#include "core/baselines/Autoencoders.h"

#include "core/base/Stopwatch.h"
#include "core/baselines/LinkErrors.h"
#include "core/project/EpochAucs.h"

namespace lockstep {
namespace {

Architecture withDecoder(const AutoencoderOptions& options, int features)
{
    Architecture whole = options.encoder;
    if (options.featureWeight > 0) {
        whole.widths.insert(whole.widths.end(), options.encoder.widths.rbegin() + 1,
                            options.encoder.widths.rend());
        whole.widths.push_back(features);
    }
    return whole;
}

double meanAt(std::span<const float> values, std::span<const int> nodes)
{
    return std::transform_reduce(nodes.begin(), nodes.end(), 0.0, std::plus(),
                                 [&](int node) { return values[node]; }) /
           countOf(nodes);
}

class Autoencoder {
public:
    Autoencoder(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
                const AutoencoderOptions& options, RandomKey key)
        : m_backend(backend),
          m_tasks(tasks),
          m_weight(options.featureWeight),
          m_codeLayer(countOf(options.encoder.widths) - 1),
          m_key(key),
          m_network(backend, graph, withDecoder(options, graph.features.columns), key.fork("weights")),
          m_optimiser(backend, m_network, options.fitting),
          m_links(graph),
          m_zero(backend.zeros<double>(1)),
          m_featureErrors(graph.nodeCount()),
          m_linkErrors(graph.nodeCount())
    {
        for (const OneClassTask& task : tasks) {
            append(m_training, task.training);
            for (const auto* nodes : {&task.training, &task.validation.anomalous, &task.validation.normal,
                                      &task.heldOut.anomalous, &task.heldOut.normal})
                append(m_measured, *nodes);
        }
        sortUnique(m_measured);
        const DeviceMatrix& output = m_network.forward({});
        m_gradient = backend.zeros(output.rows, output.columns);
        if (m_weight > 0) {
            m_features = backend.upload(graph.features);
            m_residuals = backend.zeros(output.rows, output.columns);
            m_squared = backend.zeros<float>(output.rows);
            m_everyNode = backend.upload(indicesUpTo(output.rows));
            m_trainingNodes = backend.upload(m_training);
            // The weighted mean squared error is the loss of a sphere without a radius, around no error.
            m_origin = {backend.zeros(1, output.columns), m_zero.data(), 1 / m_weight};
        }
        errorsOf(m_measured);
    }

    Optimiser& optimiser() { return m_optimiser; }

    /// The record is of after the update.
    Validation runEpoch(int epoch, EpochRecord& record)
    {
        step(epoch);
        const std::vector<float> errors = errorsOf(m_measured);
        record = {{"loss", meanAt(errors, m_training)}};
        if (m_weight > 0 && m_weight < 1)
            record.insert(record.end(), {{"loss_features", m_weight * meanAt(m_featureErrors, m_training)},
                                         {"loss_links", (1 - m_weight) * meanAt(m_linkErrors, m_training)}});
        Validation validation;
        for (const OneClassTask& task : m_tasks) {
            const std::size_t first = record.size();
            addAucs(task, errors, record);
            if (task.validation.hasBoth())
                validation = {true, validation.auc + record[first].second,
                              validation.loss + meanAt(errors, task.validation.anomalous) +
                                  meanAt(errors, task.validation.normal)};
        }
        return validation;
    }

    /// Goes back to the kept state.
    std::vector<float> finish(Run& run)
    {
        run.weights = m_optimiser.restore();
        const Stopwatch stopwatch;
        std::vector<float> errors = errorsOf(indicesUpTo(countOf(m_linkErrors)));
        run.summary.scoringSeconds = stopwatch.seconds();
        run.embedding = m_backend.download(m_network.outputOf(m_codeLayer));
        std::tie(run.summary.hiddenUnits, run.summary.deadUnits) = m_network.countUnits();
        return errors;
    }

private:
    void step(int epoch)
    {
        m_backend.clear(m_gradient);
        if (m_weight > 0)
            m_backend.sphereGradient(m_residuals, m_squared, m_trainingNodes, m_origin, m_gradient);
        m_network.backward(m_gradient, [&](int layer, DeviceMatrix& gradient) {
            if (layer == m_codeLayer && m_weight < 1)
                m_backend.add(m_backend.upload(m_links.gradient(m_code, m_training, m_key.fork(epoch))),
                              1 - m_weight, gradient);
        });
        m_optimiser.step();
    }

    /// Sound for these nodes only.
    std::vector<float> errorsOf(std::span<const int> nodes)
    {
        const DeviceMatrix& output = m_network.forward({});
        if (m_weight > 0) {
            m_backend.copy(output, m_residuals);
            m_backend.add(m_features, -1, m_residuals);
            m_backend.squaredDistances(m_residuals, m_everyNode, m_origin, m_squared);
            m_featureErrors = m_backend.download(m_squared);
        }
        if (m_weight < 1) {
            m_code = m_backend.download(m_network.outputOf(m_codeLayer));
            m_links.measure(m_code, nodes, m_key.fork("scores"), m_linkErrors);
        }
        std::vector<float> errors(m_linkErrors.size());
        std::ranges::transform(
            m_linkErrors, m_featureErrors, errors.begin(),
            [this](float links, float features) { return std::lerp(links, features, m_weight); });
        return errors;
    }

    Backend& m_backend;
    std::span<const OneClassTask> m_tasks;
    float m_weight;
    int m_codeLayer;
    RandomKey m_key;
    Network m_network;
    Optimiser m_optimiser;
    LinkErrors m_links;
    std::vector<int> m_training;
    std::vector<int> m_measured;
    Matrix m_code;
    DeviceMatrix m_gradient;
    DeviceMatrix m_features;
    DeviceMatrix m_residuals;
    Buffer<float> m_squared;
    Buffer<int> m_everyNode;
    Buffer<int> m_trainingNodes;
    Buffer<double> m_zero;
    Sphere m_origin;
    std::vector<float> m_featureErrors;
    std::vector<float> m_linkErrors;
};

} // namespace

std::vector<float> trainAutoencoder(Backend& backend, const AttributedGraph& graph,
                                    std::span<const OneClassTask> tasks, const AutoencoderOptions& options,
                                    RandomKey key, const EpochObserver& observer, Run& run)
{
    Autoencoder autoencoder(backend, graph, tasks, options, key);
    run.summary = runEpochs(autoencoder.optimiser(), options.fitting,
                            std::bind_front(&Autoencoder::runEpoch, &autoencoder), observer);
    return autoencoder.finish(run);
}

} // namespace lockstep
