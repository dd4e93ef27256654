// Exact nearest neighbours from a vantage-point tree (Yianilos 1993).

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/NetworkLoops.h"

#include <array>
#include <cmath>

namespace lockstep {
namespace {

using Neighbour = std::pair<float, int>; ///< squared distance, index

/// The points are ordered so that a subtree is a range: its vantage point, the nearer half, the farther half.
class VantageTree {
public:
    explicit VantageTree(const DeviceMatrix& points)
        : m_points(points.rows, points.columns), m_radii(points.rows)
    {
        std::vector<Neighbour> order(points.rows);
        for (int index = 0; index < points.rows; ++index)
            order[index].second = index;
        build(points, order, 0, points.rows);
        for (const auto& [squared, index] : order) {
            std::copy_n(points.row(index), points.columns, m_points.row(countOf(m_indices)).data());
            m_indices.push_back(index);
        }
    }

    /// Fills `nearest`, whose size says how many are wanted.
    void search(const float* query, std::vector<Neighbour>& nearest) const
    {
        std::ranges::fill(nearest, Neighbour(INFINITY, 0));
        search(query, 0, m_points.rows, nearest);
        std::ranges::sort_heap(nearest);
    }

private:
    static constexpr int leafSize = 32;

    static int middleOf(int begin, int end) { return (begin + 1 + end) / 2; }

    void build(const DeviceMatrix& points, std::vector<Neighbour>& order, int begin, int end)
    {
        if (end - begin <= leafSize)
            return;
        // The point farthest from the last vantage point lies on the rim, which makes for cleaner cuts.
        std::iter_swap(order.begin() + begin, std::max_element(order.begin() + begin, order.begin() + end));
        for (int i = begin + 1; i < end; ++i)
            simd::squaredDistances(points.row(order[begin].second), points.row(order[i].second), 1,
                                   points.columns, &order[i].first);
        const int middle = middleOf(begin, end);
        std::nth_element(order.begin() + begin + 1, order.begin() + middle, order.begin() + end);
        m_radii[begin] = std::sqrt(order[middle].first);
        build(points, order, begin + 1, middle);
        build(points, order, middle, end);
    }

    void search(const float* query, int begin, int end, std::vector<Neighbour>& heap) const
    {
        const bool leaf = end - begin <= leafSize;
        const int compared = leaf ? end - begin : 1;
        std::array<float, leafSize> squared{};
        simd::squaredDistances(query, m_points.row(begin).data(), compared, m_points.columns, squared.data());
        for (int i = 0; i < compared; ++i) {
            if (squared[i] < heap.front().first) {
                std::ranges::pop_heap(heap);
                heap.back() = {squared[i], m_indices[begin + i]};
                std::ranges::push_heap(heap);
            }
        }
        if (leaf)
            return;

        const float gap = std::sqrt(squared[0]) - m_radii[begin];
        const int middle = middleOf(begin, end);
        search(query, gap < 0 ? begin + 1 : middle, gap < 0 ? middle : end, heap);
        if (gap * gap < heap.front().first)
            search(query, gap < 0 ? middle : begin + 1, gap < 0 ? end : middle, heap);
    }

    Matrix m_points;
    std::vector<int> m_indices;
    std::vector<float> m_radii;
};

} // namespace

void CpuBackend::nearestNeighbours(const DeviceMatrix& points, const DeviceMatrix& queries,
                                   Buffer<int>& indices, DeviceMatrix& squared)
{
    const VantageTree tree(points);
    parallelFor(queries.rows, 128, [&](int begin, int end) {
        std::vector<Neighbour> nearest(squared.columns);
        for (int query = begin; query < end; ++query) {
            tree.search(queries.row(query), nearest);
            for (int i = 0; i < squared.columns; ++i) {
                squared.row(query)[i] = nearest[i].first;
                indices.data()[area(query, squared.columns) + i] = nearest[i].second;
            }
        }
    });
}

} // namespace lockstep
