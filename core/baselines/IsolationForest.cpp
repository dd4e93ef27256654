#include "core/baselines/Outliers.h"

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"

#include <bit>

namespace lockstep {
namespace {

constexpr int treesPerCheck = 16;

struct Node {
    int column = -1; ///< −1 in a leaf
    int left = 0;    ///< the child for values up to the threshold; the other comes next
    float value = 0; ///< the threshold, or a leaf's path length
};

using Tree = std::vector<Node>;

/// c(n) = 2 H(n − 1) − 2 (n − 1) / n with H(i) ≈ ln i + γ: the mean path length among n rows (Eq. 1).
float meanPathLength(int rows)
{
    if (rows <= 2)
        return rows == 2 ? 1 : 0;
    return static_cast<float>(2 * (std::log(rows - 1) + std::numbers::egamma) - 2.0 * (rows - 1) / rows);
}

class TreeGrower {
public:
    TreeGrower(const Matrix& points, RandomKey key)
        : m_points(points), m_random(key), m_columns(indicesUpTo(points.columns))
    {
    }

    Tree grow(std::vector<int> rows, int sample)
    {
        for (int drawn = 0; drawn < sample; ++drawn)
            std::swap(rows[drawn], rows[drawn + m_random.below(countOf(rows) - drawn)]);
        m_mostDepth = std::bit_width(std::max(sample, 1) - 1U); // ⌈log₂ sample⌉
        m_tree.resize(1);
        split(0, std::span(rows).first(sample), 0, m_points.columns);
        return std::move(m_tree);
    }

private:
    /// Only the first `candidates` columns can vary among these rows: one found constant is moved behind
    /// them, so that sparse data is not searched again at every depth.
    void split(int node, std::span<int> rows, int depth, int candidates)
    {
        while (candidates > 0 && rows.size() > 1 && depth < m_mostDepth) {
            const int place = m_random.below(candidates);
            const int column = m_columns[place];
            const auto valueOf = [&](int row) { return m_points(row, column); };
            const auto [lowest, highest] = std::ranges::minmax(rows, {}, valueOf);
            const float low = valueOf(lowest);
            const float high = valueOf(highest);
            if (low == high) {
                std::swap(m_columns[place], m_columns[--candidates]);
                continue;
            }

            // Rounding must not leave a side empty.
            const float threshold =
                std::min(std::lerp(low, high, m_random.uniform(0, 1)), std::nextafter(high, low));
            const auto right =
                std::ranges::stable_partition(rows, [&](int row) { return valueOf(row) <= threshold; });
            const int left = countOf(m_tree);
            m_tree[node] = {column, left, threshold};
            m_tree.resize(left + 2);
            split(left, rows.first(rows.size() - right.size()), depth + 1, candidates);
            split(left + 1, rows.last(right.size()), depth + 1, candidates);
            return;
        }
        m_tree[node].value = static_cast<float>(depth) + meanPathLength(countOf(rows));
    }

    const Matrix& m_points;
    RandomStream m_random;
    std::vector<int> m_columns;
    int m_mostDepth = 0;
    Tree m_tree;
};

/// 2^(−E[h] / c(sample)) (Eq. 2). A sample of one row tells nothing, which is ½.
float scoreOf(const std::vector<Tree>& trees, int sample, std::span<const float> point)
{
    if (sample < 2 || trees.empty())
        return 0.5F;
    double lengths = 0;
    for (const Tree& tree : trees) {
        const Node* node = tree.data();
        while (node->column >= 0)
            node = &tree[node->left + (point[node->column] > node->value ? 1 : 0)];
        lengths += node->value;
    }
    return static_cast<float>(std::exp2(-lengths / countOf(trees) / meanPathLength(sample)));
}

} // namespace

FittedDetector fitIsolationForest(const Matrix& points, std::span<const int> training,
                                  const ForestOptions& options, RandomKey key, const Progress& progress)
{
    const int sample = std::min(options.sample, countOf(training));
    std::vector<Tree> trees(options.trees);
    for (int first = 0; first < options.trees; first += treesPerCheck) {
        progress.checkpoint("Growing trees", static_cast<double>(first) / options.trees);
        parallelFor(std::min(treesPerCheck, options.trees - first), 1, [&](int offset, int) {
            const int tree = first + offset;
            trees[tree] = TreeGrower(points, key.fork(tree)).grow({training.begin(), training.end()}, sample);
        });
    }

    FittedDetector detector;
    for (const Tree& tree : trees)
        for (const Node& node : tree)
            detector.parameters += node.column < 0 ? 1 : 2;
    detector.score = [&points, trees = std::move(trees), sample, progress] {
        return scoreRows(points, progress,
                         [&](std::span<const float> point) { return scoreOf(trees, sample, point); });
    };
    return detector;
}

} // namespace lockstep
