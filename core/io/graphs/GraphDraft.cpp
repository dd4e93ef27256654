#include "core/io/graphs/GraphDraft.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {

Matrix blankFeatures(std::int64_t nodes, std::int64_t columns, const std::string& name)
{
    constexpr int fewestNodes = 10;
    constexpr double mostGigabytes = 8;
    if (nodes < fewestNodes)
        throw InputError(
            std::format("{} has {}, too few to learn from. Give a graph of at least {}, a row each.", name,
                        counted(nodes, "node"), fewestNodes));
    if (columns < 1)
        throw InputError(name + " has no features. Give each node at least one number, such as its degree.");
    const double gigabytes = 1e-9 * sizeof(float) * static_cast<double>(nodes) * static_cast<double>(columns);
    if (gigabytes > mostGigabytes)
        throw InputError(
            std::format("{} has {} with {} each, which would take {:.1f} GB; the most is {} GB. Keep "
                        "fewer nodes or features.",
                        name, counted(nodes, "node"), counted(columns, "feature"), gigabytes, mostGigabytes));
    return {static_cast<int>(nodes), static_cast<int>(columns)};
}

InputError sizeMismatch(const std::string& name, const std::string& size, int nodeCount,
                        const std::string& need)
{
    return InputError(std::format("{} is {}, but the features are those of {}. It needs {} for each node.",
                                  name, size, counted(nodeCount, "node"), need));
}

std::vector<std::string> rowNumbers(int count)
{
    std::vector<std::string> numbers(count);
    for (int row = 0; row < count; ++row)
        numbers[row] = std::to_string(row);
    return numbers;
}

} // namespace lockstep
