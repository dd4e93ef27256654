// Skip-gram with negative sampling (Mikolov et al. 2013) on uniform walks. A window shares its negatives, so
// its update is three small dense products (Ji et al., "Parallelizing word2vec in shared and distributed
// memory", 2016). Windows are taken in order, on one thread.

#include "core/baselines/DeepWalk.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/baselines/DeepWalk.cpp"
#include <hwy/foreach_target.h> // includes this file again for each instruction set

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lockstep::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

/// One step up Σ rate × (ln σ(x·t₀) + Σₖ ln σ(−x·tₖ)), over the contexts x and six targets t, of which the
/// first is the window's centre. Rows and `slopes` are padded to 16 floats.
void learnWindow(std::span<float* const> contexts, const float* rates, float* const* targets, int width,
                 float* slopes)
{
    const Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    const int count = countOf(contexts);
    const auto load = [&](int target, int column)
                          HWY_ATTR { return hn::Load(tag, targets[target] + column); };

    for (int n = 0; n < count; ++n) {
        auto dot0 = hn::Zero(tag), dot1 = dot0, dot2 = dot0, dot3 = dot0, dot4 = dot0, dot5 = dot0;
        for (int column = 0; column < width; column += lanes) {
            const auto x = hn::Load(tag, contexts[n] + column);
            dot0 = hn::MulAdd(x, load(0, column), dot0);
            dot1 = hn::NegMulAdd(x, load(1, column), dot1);
            dot2 = hn::NegMulAdd(x, load(2, column), dot2);
            dot3 = hn::NegMulAdd(x, load(3, column), dot3);
            dot4 = hn::NegMulAdd(x, load(4, column), dot4);
            dot5 = hn::NegMulAdd(x, load(5, column), dot5);
        }
        float* margins = slopes + area(n, 6);
        margins[0] = hn::ReduceSum(tag, dot0);
        margins[1] = hn::ReduceSum(tag, dot1);
        margins[2] = hn::ReduceSum(tag, dot2);
        margins[3] = hn::ReduceSum(tag, dot3);
        margins[4] = hn::ReduceSum(tag, dot4);
        margins[5] = hn::ReduceSum(tag, dot5);
    }

    // The slope of ln σ(m) is 1 / (1 + eᵐ). The limit keeps it clear of denormal numbers, which are slow.
    const auto one = hn::Set(tag, 1);
    for (int pair = 0; pair < 6 * count; pair += lanes) {
        const auto margin = hn::Clamp(hn::Load(tag, slopes + pair), hn::Set(tag, -20), hn::Set(tag, 20));
        hn::Store(hn::Div(one, hn::Add(one, hn::Exp(tag, margin))), tag, slopes + pair);
    }
    for (int n = 0; n < count; ++n)
        for (int target = 0; target < 6; ++target)
            slopes[6 * n + target] *= target == 0 ? rates[n] : -rates[n];

    for (int column = 0; column < width; column += lanes) {
        const auto t0 = load(0, column), t1 = load(1, column), t2 = load(2, column);
        const auto t3 = load(3, column), t4 = load(4, column), t5 = load(5, column);
        auto step0 = hn::Zero(tag), step1 = step0, step2 = step0, step3 = step0, step4 = step0, step5 = step0;
        for (int n = 0; n < count; ++n) {
            const auto x = hn::Load(tag, contexts[n] + column);
            auto moved = x;
            const auto pull = [&](int target, hn::Vec<Floats> t, hn::Vec<Floats>& step) HWY_ATTR {
                const auto slope = hn::Set(tag, slopes[6 * n + target]);
                moved = hn::MulAdd(slope, t, moved);
                step = hn::MulAdd(slope, x, step);
            };
            pull(0, t0, step0);
            pull(1, t1, step1);
            pull(2, t2, step2);
            pull(3, t3, step3);
            pull(4, t4, step4);
            pull(5, t5, step5);
            hn::Store(moved, tag, contexts[n] + column);
        }
        // Loaded again, as two negatives may be the same node.
        const auto move = [&](int target, hn::Vec<Floats> step) HWY_ATTR {
            hn::Store(hn::Add(load(target, column), step), tag, targets[target] + column);
        };
        move(0, step0);
        move(1, step1);
        move(2, step2);
        move(3, step3);
        move(4, step4);
        move(5, step5);
    }
}

} // namespace
} // namespace lockstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lockstep {
namespace {

HWY_EXPORT(learnWindow);

constexpr int targetCount = 6; ///< the centre and five negatives
constexpr int floatsPerLine = 16;
constexpr float firstRate = 0.025F;
constexpr int mostRepeats = 10; ///< a node's repeats in a window make one step, which could else overshoot
constexpr int ticketsPerNode = 32;
constexpr int walksPerCheck = 128;

int padded(int floats)
{
    return blockCount(floats, floatsPerLine) * floatsPerLine;
}

/// Calls `visit(walk, fractionDone)` on each walk: the same ones for the same key. Each round starts once
/// from every node that has a neighbour, in a new order.
template <typename Visit>
void forEachWalk(const SparseMatrix& adjacency, const DeepWalkOptions& options, RandomKey key,
                 const std::string& stage, const Progress& progress, Visit visit)
{
    const auto degree = [&](int node) { return adjacency.offsets[node + 1] - adjacency.offsets[node] - 1; };
    std::vector<int> starts =
        filtered(indicesUpTo(adjacency.size()), [&](int node) { return degree(node) > 0; });
    std::vector<int> walk(options.steps + 1);
    RandomStream random(key);
    for (int round = 0; round < options.walks; ++round) {
        random.shuffle(starts);
        for (int start = 0; start < countOf(starts); ++start) {
            const double done = (round + static_cast<double>(start) / countOf(starts)) / options.walks;
            if (start % walksPerCheck == 0)
                progress.checkpoint(stage, done);
            walk[0] = starts[start];
            for (int step = 0; step < options.steps; ++step) {
                // The list is sorted, so the neighbours from the self-loop on stand one place later.
                const int node = walk[step];
                const int entry = adjacency.offsets[node] + random.below(degree(node));
                walk[step + 1] = adjacency.columns[entry + (adjacency.columns[entry] >= node ? 1 : 0)];
            }
            visit(walk, done);
        }
    }
}

/// A list to draw negatives from, which holds each node in proportion to its visits^0.75.
std::vector<int> ticketsFor(const std::vector<double>& visits)
{
    double total = 0;
    for (const double count : visits)
        total += std::pow(count, 0.75);
    std::vector<int> tickets;
    double sum = 0;
    for (int node = 0; node < countOf(visits) && total > 0; ++node) {
        sum += std::pow(visits[node], 0.75);
        tickets.resize(std::llround(sum / total * ticketsPerNode * countOf(visits)), node);
    }
    return tickets;
}

class SkipGram {
public:
    /// As in word2vec, the embeddings start within ±½ / dimensions and the targets at zero.
    SkipGram(const std::vector<double>& visits, const DeepWalkOptions& options, RandomKey key)
        : m_options(options),
          m_width(padded(options.dimensions)),
          m_random(key),
          m_tickets(ticketsFor(visits)),
          m_embeddings(area(countOf(visits), m_width)),
          m_targets(m_embeddings.size()),
          m_slopes(padded(targetCount * options.steps)),
          m_repeats(visits.size())
    {
        const float reach = 0.5F / static_cast<float>(options.dimensions);
        for (int node = 0; node < countOf(visits); ++node)
            if (visits[node] > 0)
                std::generate_n(embedding(node), options.dimensions,
                                [&] { return m_random.uniform(-reach, reach); });
    }

    void learn(std::span<const int> walk, float rate)
    {
        drawTargets(walk);
        for (int centre = 0; centre < countOf(walk); ++centre) {
            if (centre + 1 < countOf(walk))
                for (const float* target :
                     std::span(m_drawn).subspan(area(centre + 1, targetCount), targetCount))
                    for (int column = 0; column < m_width; column += floatsPerLine)
                        hwy::Prefetch(target + column);
            gatherContexts(walk, centre, rate);
            HWY_DYNAMIC_DISPATCH(learnWindow)(m_contexts, m_rates.data(), &m_drawn[area(centre, targetCount)],
                                              m_width, m_slopes.data());
        }
    }

    float* embedding(int node) { return &m_embeddings[area(node, m_width)]; }

private:
    /// For the whole walk, so that each window's can be fetched from memory during the one before.
    void drawTargets(std::span<const int> walk)
    {
        m_drawn.clear();
        for (const int centre : walk) {
            m_drawn.push_back(&m_targets[area(centre, m_width)]);
            while (m_drawn.size() % targetCount != 0)
                if (const int negative = m_tickets[m_random.below(countOf(m_tickets))]; negative != centre)
                    m_drawn.push_back(&m_targets[area(negative, m_width)]);
        }
    }

    /// The window shrinks at random, so nearer nodes count for more. A node is listed once, and its repeats
    /// raise its rate.
    void gatherContexts(std::span<const int> walk, int centre, float rate)
    {
        const int reach = 1 + m_random.below(m_options.window);
        const int begin = std::max(centre - reach, 0);
        const int end = std::min(centre + reach + 1, countOf(walk));
        for (int place = begin; place < end; ++place)
            ++m_repeats[walk[place]];
        --m_repeats[walk[centre]];

        m_contexts.clear();
        m_rates.clear();
        for (int place = begin; place < end; ++place) {
            if (const int repeats = std::exchange(m_repeats[walk[place]], 0); repeats > 0) {
                m_contexts.push_back(embedding(walk[place]));
                m_rates.push_back(rate * static_cast<float>(std::min(repeats, mostRepeats)));
            }
        }
    }

    DeepWalkOptions m_options;
    int m_width;
    RandomStream m_random;
    std::vector<int> m_tickets;
    hwy::AlignedVector<float> m_embeddings;
    hwy::AlignedVector<float> m_targets;
    hwy::AlignedVector<float> m_slopes;
    std::vector<int> m_repeats; ///< zero between windows
    std::vector<float*> m_drawn;
    std::vector<float*> m_contexts;
    std::vector<float> m_rates;
};

} // namespace

Matrix deepWalk(const AttributedGraph& graph, const DeepWalkOptions& options, RandomKey key,
                const Progress& progress)
{
    Matrix embeddings(graph.nodeCount(), options.dimensions);
    if (embeddings.empty() || options.steps < 1)
        return embeddings;

    // The walks are made twice rather than kept.
    const SparseMatrix adjacency = normalisedAdjacency(graph);
    std::vector<double> visits(graph.nodeCount());
    forEachWalk(adjacency, options, key.fork("walks"), "Walking", progress,
                [&](std::span<const int> walk, double) {
                    for (const int node : walk)
                        ++visits[node];
                });

    SkipGram model(visits, options, key.fork("skip-gram"));
    forEachWalk(adjacency, options, key.fork("walks"), "Learning from walks", progress,
                [&](std::span<const int> walk, double done) {
                    model.learn(walk, firstRate * static_cast<float>(std::max(1 - done, 1e-4)));
                });
    for (int node = 0; node < embeddings.rows; ++node)
        std::copy_n(model.embedding(node), options.dimensions, embeddings.row(node).begin());
    return embeddings;
}

} // namespace lockstep
#endif
