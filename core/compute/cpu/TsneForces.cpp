// Barnes–Hut t-SNE (van der Maaten 2014).

#include "core/base/Parallel.h"
#include "core/base/Sequences.h"
#include "core/base/Sorting.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/compute/cpu/simd/TsneLoops.h"

#include <Eigen/Geometry>

#include <bit>

namespace lockstep {
namespace {

using Position = Eigen::Map<const Eigen::Vector2f>;

/// Puts a 0 between each two bits of a share, in 65,536ths.
std::uint32_t spreadBits(float share)
{
    std::uint32_t bits = share > 0 ? static_cast<std::uint32_t>(std::min(share, 1.0F) * 65'535) : 0;
    for (const auto [shift, mask] :
         {std::pair{8U, 0x00FF'00FFU}, {4U, 0x0F0F'0F0FU}, {2U, 0x3333'3333U}, {1U, 0x5555'5555U}})
        bits = (bits | bits << shift) & mask;
    return bits;
}

/// Boxes of points, which stand in Z-order. Each is halved where the first bit of that order changes.
class BoxTree {
public:
    explicit BoxTree(const DeviceMatrix& positions) : m_positions(positions), m_order(positions.rows)
    {
        Eigen::AlignedBox2f bounds;
        for (int point = 0; point < positions.rows; ++point)
            bounds.extend(Position(positions.row(point)));
        const float scale = 1 / std::max(bounds.sizes().maxCoeff(), 1e-30F);
        for (int point = 0; point < positions.rows; ++point) {
            const Eigen::Vector2f share = (Position(positions.row(point)) - bounds.min()) * scale;
            m_order[point] = keyed(spreadBits(share.x()) << 1U | spreadBits(share.y()), point);
        }
        sortNumbers(m_order);
        m_boxes.reserve(2 * m_order.size());
        build(m_order);
    }

    int pointAt(int place) const { return indexIn(m_order[place]); }
    std::span<const simd::Box> boxes() const { return m_boxes; }

private:
    struct Contents {
        Eigen::AlignedBox2f bounds;
        Eigen::Vector2d sum;
    };

    Contents build(std::span<const std::uint64_t> points)
    {
        const std::size_t index = m_boxes.size();
        m_boxes.emplace_back();
        const Position first(m_positions.row(indexIn(points.front())));
        Contents contents{{first, first}, first.cast<double>()};
        if (points.size() > 1) {
            const std::uint32_t bit = std::bit_floor(keyIn(points.front() ^ points.back()));
            const auto isLower = [bit](std::uint64_t point) { return (keyIn(point) & bit) == 0; };
            const std::size_t lower =
                bit == 0 ? points.size() / 2 : std::ranges::partition_point(points, isLower) - points.begin();
            contents = build(points.first(lower));
            const Contents upper = build(points.subspan(lower));
            contents.bounds.extend(upper.bounds);
            contents.sum += upper.sum;
        }
        const Eigen::Vector2f centre = (contents.sum / countOf(points)).cast<float>();
        m_boxes[index] = {centre.x(), centre.y(), static_cast<float>(points.size()),
                          contents.bounds.sizes().squaredNorm(), countOf(m_boxes)};
        return contents;
    }

    const DeviceMatrix& m_positions;
    std::vector<std::uint64_t> m_order;
    std::vector<simd::Box> m_boxes;
};

/// Sets the gradient to the repulsion, less its normaliser, and returns that.
double repel(const BoxTree& tree, TsneState& state)
{
    constexpr int size = simd::Party::size;
    return parallelSum(state.positions.rows, 16 * size, [&](int begin, int end) {
        double sum = 0;
        for (int first = begin; first < end; first += size) {
            simd::Party party{};
            for (int member = 0; member < size; ++member) {
                const float* position = state.positions.row(tree.pointAt(std::min(first + member, end - 1)));
                party.x[member] = position[0];
                party.y[member] = position[1];
            }
            simd::repel(tree.boxes(), party);
            for (int member = 0; member < std::min(size, end - first); ++member) {
                float* gradient = state.gradient.row(tree.pointAt(first + member));
                gradient[0] = party.pushX[member];
                gradient[1] = party.pushY[member];
                sum += party.kernel[member];
            }
        }
        return sum;
    });
}

void attract(const DeviceSparse& affinities, const DeviceMatrix& positions, Matrix& pulls)
{
    parallelFor(positions.rows, 256, [&](int begin, int end) {
        for (int point = begin; point < end; ++point) {
            const int first = affinities.offsets.data()[point];
            std::ranges::copy(simd::attraction(positions.row(point),
                                               affinities.columns.span().subspan(
                                                   first, affinities.offsets.data()[point + 1] - first),
                                               affinities.values.data() + first, positions.row(0)),
                              pulls.row(point).begin());
        }
    });
}

} // namespace

void CpuBackend::tsneGradient(const DeviceSparse& affinities, float exaggeration, TsneState& state)
{
    std::unique_ptr<const BoxTree> tree;
    Matrix pulls(state.positions.rows, 2);
    inParallel({[&] { tree = std::make_unique<const BoxTree>(state.positions); },
                [&] { attract(affinities, state.positions, pulls); }});
    const auto repulsionScale = static_cast<float>(1 / std::max(repel(*tree, state), 1e-12));
    std::ranges::transform(
        pulls.values, state.gradient.values.span(), state.gradient.row(0),
        [=](float pull, float push) { return exaggeration * pull - repulsionScale * push; });
}

void CpuBackend::stepTsne(float learningRate, float momentum, TsneState& state)
{
    for (std::size_t i = 0; i < state.positions.values.size(); ++i) {
        const float gradient = state.gradient.values.data()[i];
        float& velocity = state.velocity.values.data()[i];
        float& gain = state.gains.values.data()[i];
        gain = gradient * velocity < 0 ? gain + 0.2F : std::max(0.8F * gain, 0.01F);
        velocity = momentum * velocity - learningRate * gain * gradient;
        state.positions.values.data()[i] += velocity;
    }
}

} // namespace lockstep
