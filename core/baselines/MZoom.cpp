#include "core/baselines/MZoom.h"

#include <cmath>
#include <queue>

namespace lockstep {
namespace {

struct Shape {
    int mass = 0;
    std::vector<int> sides;
};

double densityOf(const Shape& block, const Shape& whole, Density density)
{
    if (block.mass == 0)
        return -INFINITY;
    double sides = 0;
    double volume = 1;
    double share = 1;
    for (int mode = 0; mode < countOf(block.sides); ++mode) {
        sides += block.sides[mode];
        volume *= block.sides[mode];
        share *= static_cast<double>(block.sides[mode]) / whole.sides[mode];
    }
    const double mass = block.mass;
    const double modes = countOf(block.sides);
    if (density == Density::Arithmetic)
        return mass * modes / sides;
    if (density == Density::Geometric)
        return mass / std::pow(volume, 1 / modes);
    // The formula rises as well for a block that is sparser than the tensor, and peeling would follow that.
    const double expected = whole.mass * share;
    return std::copysign(mass * (std::log(mass / expected) - 1) + expected, mass - expected);
}

/// One mode's rows that are still in the block, lightest first.
class Slices {
public:
    explicit Slices(std::vector<int> masses) : m_masses(std::move(masses))
    {
        for (int row = 0; row < countOf(m_masses); ++row)
            if (m_masses[row] > 0)
                m_queue.emplace(m_masses[row], row);
    }

    int startingCount() const { return countOf(m_queue); }
    /// Its mass and its row.
    std::pair<int, int> lightest()
    {
        while (m_queue.top().first != m_masses[m_queue.top().second])
            m_queue.pop();
        return m_queue.top();
    }
    void lighten(int row) { m_queue.emplace(--m_masses[row], row); }
    void remove(int row) { m_masses[row] = -1; }

private:
    using Entry = std::pair<int, int>;

    std::vector<int> m_masses;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_queue; ///< with outdated entries
};

class Peeler {
public:
    Peeler(const ReviewTensor& tensor, Density density)
        : m_tensor(tensor), m_density(density), m_whole{tensor.cellCount()}, m_left(indicesUpTo(m_whole.mass))
    {
        for (const ReviewTensor::Mode& mode : tensor.modes) {
            m_cells.emplace_back(mode.rows, mode.size);
            m_whole.sides.push_back(mode.size);
        }
    }

    bool isEmpty() const { return m_left.empty(); }

    std::vector<int> massesOf(std::span<const int> cells, int mode) const
    {
        std::vector<int> masses(m_tensor.modes[mode].size);
        for (const int cell : cells)
            ++masses[m_tensor.modes[mode].rows[cell]];
        return masses;
    }

    /// Removes the densest block, and returns its density and its cells.
    std::pair<double, std::vector<int>> takeBlock()
    {
        std::vector<Slices> slices;
        Shape shape{countOf(m_left)};
        for (int mode = 0; mode < countOf(m_cells); ++mode)
            shape.sides.push_back(slices.emplace_back(massesOf(m_left, mode)).startingCount());
        std::vector<bool> inBlock(m_whole.mass);
        for (const int cell : m_left)
            inBlock[cell] = true;

        std::vector<int> peeled;
        double best = densityOf(shape, m_whole, m_density);
        int peeledAtBest = 0;
        while (shape.mass > 0) {
            const int mode = modeToPeel(slices, shape);
            const int row = slices[mode].lightest().second;
            for (const int cell : m_cells[mode][row]) {
                if (!inBlock[cell])
                    continue;
                inBlock[cell] = false;
                peeled.push_back(cell);
                --shape.mass;
                for (int other = 0; other < countOf(slices); ++other)
                    if (other != mode)
                        slices[other].lighten(m_tensor.modes[other].rows[cell]);
            }
            slices[mode].remove(row);
            --shape.sides[mode];
            if (const double density = densityOf(shape, m_whole, m_density); density > best) {
                best = density;
                peeledAtBest = countOf(peeled);
            }
        }
        m_left.assign(peeled.begin(), peeled.begin() + peeledAtBest);
        return {best, {peeled.begin() + peeledAtBest, peeled.end()}};
    }

private:
    int modeToPeel(std::vector<Slices>& slices, Shape& shape) const
    {
        int chosen = 0;
        double best = -INFINITY;
        for (int mode = 0; mode < countOf(slices); ++mode) {
            const int mass = slices[mode].lightest().first;
            shape.mass -= mass;
            --shape.sides[mode];
            if (const double density = densityOf(shape, m_whole, m_density); density > best) {
                best = density;
                chosen = mode;
            }
            shape.mass += mass;
            ++shape.sides[mode];
        }
        return chosen;
    }

    const ReviewTensor& m_tensor;
    Density m_density;
    Shape m_whole;
    std::vector<int> m_left;
    std::vector<Groups> m_cells;
};

} // namespace

CpFactors findDenseBlocks(const ReviewTensor& tensor, Density density, int count, const Progress& progress)
{
    Peeler peeler(tensor, density);
    std::vector<std::pair<double, std::vector<int>>> blocks;
    while (countOf(blocks) < count && !peeler.isEmpty()) {
        progress.checkpoint("Peeling blocks", static_cast<double>(blocks.size()) / count);
        blocks.push_back(peeler.takeBlock());
    }

    CpFactors factors{.weights = Matrix(1, countOf(blocks) + 1)};
    for (const ReviewTensor::Mode& mode : tensor.modes)
        factors.modes.emplace_back(mode.size, countOf(blocks));
    for (int block = 0; block < countOf(blocks); ++block) {
        factors.weights(0, block) = static_cast<float>(blocks[block].first);
        for (int mode = 0; mode < countOf(tensor.modes); ++mode) {
            const std::vector<int> masses = peeler.massesOf(blocks[block].second, mode);
            const auto fullest = static_cast<float>(std::ranges::max(masses));
            for (int row = 0; row < countOf(masses); ++row)
                factors.modes[mode](row, block) = static_cast<float>(masses[row]) / fullest;
        }
    }
    return factors;
}

} // namespace lockstep
