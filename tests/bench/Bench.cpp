#include "tests/bench/Bench.h"

#include "app/cli/Arguments.h"
#include "core/io/logs/LogReader.h"
#include "core/training/RunMeasures.h"

#include <cmath>
#include <format>
#include <iostream>

namespace lockstep {

int runBenchmark(int count, char** words, const std::function<void(const Words&)>& benchmark)
{
    try {
        std::cout << std::unitbuf;
        benchmark({words + 1, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}

std::vector<std::filesystem::path> plantedFolders(const std::filesystem::path& folder)
{
    if (exists(folder / "reviews.csv"))
        return {folder};
    std::vector<std::filesystem::path> folders;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing))
        if (exists(entry.path() / "reviews.csv"))
            folders.push_back(entry.path());
    if (folders.empty())
        throw InputError("Neither " + folder.string() + " nor a folder in it holds a reviews.csv.");
    std::ranges::sort(folders);
    return folders;
}

Dataset readPlanted(const std::filesystem::path& folder)
{
    return readLog(folder / "reviews.csv", {.labels = folder / "seller_labels.csv"});
}

Dataset readLabelled(const std::string& benchmark, Words words)
{
    if (words.size() >= 2) {
        words.insert(words.begin() + 1, "--labels");
        words.insert(words.begin(), "analyze");
        if (const std::optional<Arguments> arguments = parseArguments(words, std::cout))
            return readLogs(arguments->inputs, arguments->import);
    }
    throw InputError("Usage: scripts/bench " + benchmark + " LOG LABELS [IMPORT OPTION]...");
}

std::vector<Label> splitAnew(std::vector<Label> labels, std::span<const std::string> ids, int number)
{
    Words salted(ids.begin(), ids.end());
    for (std::string& id : salted)
        id += std::format(" {}", number);
    splitLabels(labels, salted);
    return labels;
}

double meanOf(std::span<const double> values)
{
    return std::reduce(values.begin(), values.end()) / countOf(values);
}

std::string meanAndSpread(std::span<const double> values, int decimals)
{
    const auto [mean, spread] = meanAndSpreadOf(values);
    return std::format("{:.{}f} ± {:.{}f}", mean, decimals, spread, decimals);
}

} // namespace lockstep
