// Exact nearest neighbours from a vantage-point tree (Yianilos 1993).

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/base/Sorting.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/NetworkLoops.h"
#include "core/compute/cpu/simd/TsneLoops.h"

#include <array>
#include <bit>
#include <cmath>

namespace lockstep {
namespace {

using simd::leafSize;

/// A squared distance and an index. The bits of a float that is not negative rise with it.
std::uint64_t neighbourAt(float squared, int index)
{
    return keyed(std::bit_cast<std::uint32_t>(squared), index);
}

float squaredIn(std::uint64_t neighbour)
{
    return std::bit_cast<float>(keyIn(neighbour));
}

/// The nearest so far. They are thinned out only now and then, which costs less than keeping a heap.
class Nearest {
public:
    explicit Nearest(int wanted) : m_wanted(wanted) {}

    /// No point that is as far as this, squared, is needed.
    float limit() const { return m_limit; }
    void add(float squared, int index) { m_found.push_back(neighbourAt(squared, index)); }
    void thinOut()
    {
        if (countOf(m_found) <= m_wanted + m_wanted / 4)
            return;
        sort();
        m_limit = squaredIn(m_found.back());
    }

    /// Writes them, nearest first, and starts anew.
    void moveTo(int* indices, float* squared)
    {
        sort();
        std::ranges::transform(m_found, indices, indexIn);
        std::ranges::transform(m_found, squared, squaredIn);
        m_found.clear();
        m_limit = INFINITY;
    }

private:
    void sort()
    {
        sortNumbers(m_found);
        m_found.resize(m_wanted, neighbourAt(INFINITY, 0));
    }

    int m_wanted;
    float m_limit = INFINITY;
    std::vector<std::uint64_t> m_found;
};

/// The points stand in leaves. A subtree is a range of those: the half that is nearer to its vantage point,
/// and then the farther half.
class VantageTree {
public:
    explicit VantageTree(const DeviceMatrix& points)
        : m_points(points),
          m_order(points.rows),
          m_cuts(blockCount(points.rows, leafSize)),
          m_leaves(countOf(m_cuts), leafSize * points.columns, INFINITY)
    {
        std::iota(m_order.begin(), m_order.end(), 0);
        build(0, m_leaves.rows);
        for (int place = 0; place < points.rows; ++place)
            for (int axis = 0; axis < points.columns; ++axis)
                m_leaves(place / leafSize, axis * leafSize + place % leafSize) =
                    points.row(indexIn(m_order[place]))[axis];
    }

    void search(const float* query, Nearest& nearest) const { search(query, 0, m_leaves.rows, nearest); }

private:
    /// Between two halves. It is kept under the first leaf of the farther one.
    struct Cut {
        int vantage = 0;
        float radius = 0;
    };

    float squaredDistanceTo(int point, const float* query) const
    {
        float squared = 0;
        simd::squaredDistances(query, m_points.row(point), 1, m_points.columns, &squared);
        return squared;
    }

    void build(int begin, int end)
    {
        if (end - begin <= 1)
            return;
        const int middle = std::midpoint(begin, end);
        const auto own =
            std::span(m_order).first(std::min(end * leafSize, m_points.rows)).subspan(area(begin, leafSize));
        // The point farthest from the last vantage point lies on the rim, which makes for cleaner cuts.
        const int vantage = indexIn(own.back());
        for (std::uint64_t& point : own)
            point = neighbourAt(squaredDistanceTo(indexIn(point), m_points.row(vantage)), indexIn(point));
        sortNumbers(own);
        m_cuts[middle] = {vantage, std::sqrt(squaredIn(m_order[area(middle, leafSize)]))};
        build(begin, middle);
        build(middle, end);
    }

    void search(const float* query, int begin, int end, Nearest& nearest) const
    {
        if (end - begin == 1) {
            std::array<float, leafSize> squared;
            for (std::uint64_t nearer = simd::compareWithLeaf(
                     query, m_leaves.row(begin).data(), m_points.columns, nearest.limit(), squared.data());
                 nearer != 0; nearer &= nearer - 1) {
                const int place = std::countr_zero(nearer);
                nearest.add(squared[place], indexIn(m_order[area(begin, leafSize) + place]));
            }
            nearest.thinOut();
            return;
        }
        const int middle = std::midpoint(begin, end);
        const float gap = std::sqrt(squaredDistanceTo(m_cuts[middle].vantage, query)) - m_cuts[middle].radius;
        search(query, gap < 0 ? begin : middle, gap < 0 ? middle : end, nearest);
        if (gap * gap < nearest.limit())
            search(query, gap < 0 ? middle : begin, gap < 0 ? end : middle, nearest);
    }

    const DeviceMatrix& m_points;
    std::vector<std::uint64_t> m_order;
    std::vector<Cut> m_cuts;
    Matrix m_leaves; ///< the last is filled up with points at infinity
};

} // namespace

void CpuBackend::nearestNeighbours(const DeviceMatrix& points, const DeviceMatrix& queries,
                                   Buffer<int>& indices, DeviceMatrix& squared)
{
    const VantageTree tree(points);
    parallelFor(queries.rows, 128, [&](int begin, int end) {
        Nearest nearest(squared.columns);
        for (int query = begin; query < end; ++query) {
            tree.search(queries.row(query), nearest);
            nearest.moveTo(indices.data() + area(query, squared.columns), squared.row(query));
        }
    });
}

} // namespace lockstep
