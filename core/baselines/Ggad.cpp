#include "core/baselines/Ggad.h"

#include "core/project/EpochAucs.h"

namespace lockstep {
namespace {

void addScaled(std::span<const float> term, float scale, std::span<float> sum)
{
    std::ranges::transform(sum, term, sum.begin(), [scale](float a, float b) { return a + scale * b; });
}

/// The embedding ends in a ReLU as the outliers do, or their signs alone would tell them apart. It keeps the
/// nodes' embeddings and then the outliers' in one matrix, which the classifier reads.
class Ggad {
public:
    Ggad(Backend& backend, const AttributedGraph& graph, std::span<const OneClassTask> tasks,
         const GgadOptions& options, RandomKey key)
        : m_backend(backend),
          m_tasks(tasks),
          m_margin(options.margin),
          m_key(key),
          m_nodes(graph.nodeCount()),
          m_width(options.widths.back()),
          m_means(neighbourMeans(graph)),
          m_encoder(backend, graph, {Architecture::Convolution, options.widths, false, Mixing::Symmetric},
                    key.fork("encoder"))
    {
        for (const OneClassTask& task : tasks)
            append(m_normal, task.training);
        m_parents = m_normal;
        RandomStream(key.fork("parents")).shuffle(m_parents);
        m_parents.resize(std::lround(std::ceil(options.outliers * static_cast<float>(m_normal.size()))));
        m_stacked = backend.zeros(m_nodes + countOf(m_parents), m_width);
        m_generator =
            denseLayer(backend, Input(backend, m_encoder.forward({})), m_width, false, key.fork("generator"));
        m_hidden = denseLayer(backend, Input(backend, m_stacked), std::max(m_width / 2, 1), true,
                              key.fork("hidden"));
        m_output = denseLayer(backend, Input(backend, m_hidden->output()), 1, true, key.fork("output"));
        m_optimiser = std::make_unique<Optimiser>(backend, m_encoder, options.fitting);
        for (int number = 0; Layer* layer : {m_generator.get(), m_hidden.get(), m_output.get()})
            for (Weight& weight : layer->weights())
                m_optimiser->track("head_" + std::to_string(++number), weight);
        forward();
    }

    Optimiser& optimiser() { return *m_optimiser; }

    Validation runEpoch(int epoch, EpochRecord& record)
    {
        record = {{"loss", step(epoch)}};
        const std::vector<float> scores = forward();
        Validation validation;
        for (const OneClassTask& task : m_tasks) {
            const std::size_t first = record.size();
            addAucs(task, scores, record);
            if (task.validation.hasBoth())
                validation = {true, validation.auc + record[first].second, record.front().second};
        }
        return validation;
    }

    /// Returns the nodes' logits.
    std::vector<float> forward()
    {
        m_places = m_backend.download(m_encoder.forward({}));
        m_places.rows += countOf(m_parents);
        m_places.values.resize(area(m_places.rows, m_width));
        m_generator->forward();
        m_backend.activate(m_generator->output(), {});
        const Matrix generated = m_backend.download(m_generator->output());
        forEachOutlierNeighbour([&](int outlier, int neighbour, float share) {
            addScaled(generated.row(neighbour), share, m_places.row(outlier));
        });
        m_backend.copy(m_places.values, m_stacked.values);
        m_hidden->forward();
        m_backend.activate(m_hidden->output(), {});
        m_output->forward();
        m_logits = m_backend.download(m_output->output().values);
        return {m_logits.begin(), m_logits.begin() + m_nodes};
    }

private:
    template <typename Visit>
    void forEachNeighbour(int row, int node, Visit visit) const
    {
        for (int entry = m_means.offsets[node]; entry < m_means.offsets[node + 1]; ++entry)
            visit(row, m_means.columns[entry], m_means.values[entry]);
    }

    template <typename Visit>
    void forEachOutlierNeighbour(Visit visit) const
    {
        for (int place = 0; place < countOf(m_parents); ++place)
            forEachNeighbour(m_nodes + place, m_parents[place], visit);
    }

    /// The cross-entropy, in which the two classes weigh the same. Sets its gradient in the places.
    double classify(Matrix& gradient)
    {
        Matrix slopes(m_places.rows, 1);
        double loss = 0;
        const auto observe = [&](int row, double sign, int count) {
            const double margin = sign * m_logits[row];
            loss += (std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin)))) / (2 * count);
            slopes.values[row] = static_cast<float>(-sign / (1 + std::exp(margin)) / (2 * count));
        };
        for (const int node : m_normal)
            observe(node, -1, countOf(m_normal));
        for (int row = m_nodes; row < m_places.rows; ++row)
            observe(row, 1, countOf(m_parents));
        m_output->backward(m_backend.upload(slopes));
        m_backend.activateBackward(m_hidden->output(), 0, m_output->input().gradient());
        m_hidden->backward(m_output->input().gradient());
        gradient = m_backend.download(m_hidden->input().gradient());
        return loss;
    }

    /// max(0, α − (the normal nodes' mean affinity − the outliers')).
    double separateAffinities(Matrix& gradient) const
    {
        const Matrix directions = scaled(m_places, Scaling::Unit);
        Matrix slopes(m_places.rows, m_width);
        double loss = m_margin;
        const auto weighing = [&](float weight) {
            return [&, weight](int row, int neighbour, float share) {
                loss += weight * share * dotProduct(directions.row(row), directions.row(neighbour));
                addScaled(directions.row(neighbour), weight * share, slopes.row(row));
                addScaled(directions.row(row), weight * share, slopes.row(neighbour));
            };
        };
        for (const int node : m_normal)
            forEachNeighbour(node, node, weighing(-1 / static_cast<float>(m_normal.size())));
        forEachOutlierNeighbour(weighing(1 / static_cast<float>(m_parents.size())));
        for (int row = 0; loss > 0 && row < m_places.rows; ++row) {
            addScaled(directions.row(row), -dotProduct(directions.row(row), slopes.row(row)),
                      slopes.row(row));
            addScaled(slopes.row(row),
                      1 / std::max(dotProduct(directions.row(row), m_places.row(row)), 1e-6F),
                      gradient.row(row));
        }
        return std::max(loss, 0.0);
    }

    /// The mean squared distance of each outlier from its node plus noise.
    double keepClose(int epoch, Matrix& gradient) const
    {
        RandomStream random(m_key.fork(epoch));
        double loss = 0;
        const double share = 1.0 / countOf(m_parents);
        for (int place = 0; place < countOf(m_parents); ++place) {
            for (int axis = 0; axis < m_width; ++axis) {
                const double gap = m_places(m_nodes + place, axis) - m_places(m_parents[place], axis) -
                                   (0.02 + 0.01 * random.normal());
                loss += share * gap * gap;
                gradient(m_nodes + place, axis) += static_cast<float>(2 * share * gap);
                gradient(m_parents[place], axis) -= static_cast<float>(2 * share * gap);
            }
        }
        return loss;
    }

    double step(int epoch)
    {
        Matrix gradient;
        double loss = classify(gradient);
        loss += separateAffinities(gradient);
        loss += keepClose(epoch, gradient);
        Matrix ofGenerated(m_nodes, m_width);
        forEachOutlierNeighbour([&](int outlier, int neighbour, float share) {
            addScaled(gradient.row(outlier), share, ofGenerated.row(neighbour));
        });
        DeviceMatrix generated = m_backend.upload(ofGenerated);
        m_backend.activateBackward(m_generator->output(), 0, generated);
        m_generator->backward(generated);
        m_backend.add(m_backend.upload(rowsOf(gradient, indicesUpTo(m_nodes))), 1,
                      m_generator->input().gradient());
        m_encoder.backward(m_generator->input().gradient());
        m_optimiser->step();
        return loss;
    }

    Backend& m_backend;
    std::span<const OneClassTask> m_tasks;
    float m_margin;
    RandomKey m_key;
    int m_nodes;
    int m_width;
    SparseMatrix m_means;
    Network m_encoder;
    std::vector<int> m_normal;
    std::vector<int> m_parents; ///< of the outliers
    DeviceMatrix m_stacked;
    LayerPointer m_generator;
    LayerPointer m_hidden;
    LayerPointer m_output;
    std::unique_ptr<Optimiser> m_optimiser;
    Matrix m_places;
    std::vector<float> m_logits;
};

} // namespace

std::vector<float> trainGgad(Backend& backend, const AttributedGraph& graph,
                             std::span<const OneClassTask> tasks, const GgadOptions& options, RandomKey key,
                             const EpochObserver& observer, Run& run)
{
    Ggad model(backend, graph, tasks, options, key);
    run.summary =
        runEpochs(model.optimiser(), options.fitting, std::bind_front(&Ggad::runEpoch, &model), observer);
    model.optimiser().restore();
    return model.forward();
}

} // namespace lockstep
