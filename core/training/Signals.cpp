#include "core/training/Signals.h"

#include "core/evidence/Involvement.h"
#include "core/evidence/Patterns.h"
#include "core/training/Components.h"
#include "core/training/Registry.h"

namespace lockstep {
namespace {

using Column = std::vector<float>;

/// For each entity of a kind, the mean of a value over the other side of its reviews.
Column meanOverPartners(const ReviewLog& log, Kind kind, const Column& ofPartners)
{
    Column sums(log.count(kind));
    Column counts(log.count(kind));
    for (int review = 0; review < log.size(); ++review) {
        sums[log.column(kind)[review]] += ofPartners[log.column(opposite(kind))[review]];
        ++counts[log.column(kind)[review]];
    }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

class Gatherer {
public:
    Gatherer(const ReviewLog& log, Kind kind) : m_log(log), m_kind(kind) {}

    void add(std::string key, Column column, bool rises = false)
    {
        m_signals.keys.push_back(std::move(key));
        extend(std::move(column), rises);
    }

    /// One signal of all the columns, from this row on.
    void add(std::string key, const Matrix& matrix, int firstRow)
    {
        m_signals.keys.push_back(std::move(key));
        for (int axis = 0; axis < matrix.columns; ++axis) {
            Column column(m_log.count(m_kind));
            for (int entity = 0; entity < countOf(column); ++entity)
                column[entity] = matrix(firstRow + entity, axis);
            extend(std::move(column), false);
        }
    }

    /// A measure of either kind, as this kind sees it: its own and its peers', or its partners'.
    void addWithMeans(Kind of, const std::string& name, const Column& values, bool rises = false)
    {
        if (of != m_kind) {
            add("partners/" + name, meanOverPartners(m_log, m_kind, values));
            return;
        }
        add("own/" + name, values, rises);
        add("peers/" + name,
            meanOverPartners(m_log, m_kind, meanOverPartners(m_log, opposite(m_kind), values)));
    }

    Signals take()
    {
        m_signals.values = Matrix(m_log.count(m_kind), countOf(m_columns));
        for (int entity = 0; entity < m_signals.values.rows; ++entity)
            for (int column = 0; column < countOf(m_columns); ++column)
                m_signals.values(entity, column) = m_columns[column][entity];
        return std::move(m_signals);
    }

private:
    void extend(Column column, bool rises)
    {
        m_columns.push_back(std::move(column));
        m_signals.signalOf.push_back(countOf(m_signals.keys) - 1);
        m_signals.rising.push_back(rises);
    }

    const ReviewLog& m_log;
    Kind m_kind;
    std::vector<Column> m_columns;
    Signals m_signals;
};

} // namespace

std::vector<Ring> ringsForJudging(Kind kind, ModelInputs& inputs, const Progress& progress)
{
    const auto sellerLabels = kind == Kind::Seller ? std::span<const Label>() : inputs.labels().sellers;
    return withRingsCompared(inputs.log(), {inputs.seeded(progress).rings}, sellerLabels).rings;
}

Signals gatherSignals(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, SignalChoice choice,
                      const Progress& progress)
{
    const ReviewLog& log = inputs.log();
    const std::vector<Ring> rings =
        choice.seeds ? ringsForJudging(kind, inputs, progress) : std::vector<Ring>();
    Gatherer gatherer(log, kind);
    for (const Kind of : allKinds) {
        if (choice.features) {
            for (const Feature& feature : inputs.features()[of]) {
                progress.throwIfStopped();
                gatherer.addWithMeans(of, feature.name, feature.ranks);
            }
        }
        if (choice.seeds) {
            gatherer.addWithMeans(of, "part in rings", ringEvidence(log, rings, of), true);
            gatherer.addWithMeans(of, "part in the open market", inputs.market().measures[of], true);
        }
    }
    if (choice.seeds)
        gatherer.addWithMeans(Kind::Reviewer, "number of unexpected meetings",
                              blindRuns(seedModel).scores.reviewers);
    if (choice.sphere) {
        const Run& run = blindRuns(defaultSphereModel);
        gatherer.add("sphere-distance", run.scores[kind]);
        gatherer.add("sphere-place", run.embedding, log.nodeOf({kind, 0}));
    }
    if (choice.tensor) {
        const Run& run = blindRuns(tensorModel);
        gatherer.add("block-score", run.scores[kind]);
        gatherer.add("blocks", factorOf(run, kind), 0);
    }
    return gatherer.take();
}

} // namespace lockstep
