#include "core/io/graphs/Classes.h"

#include "core/base/Text.h"
#include "core/io/graphs/StoredMatrix.h"
#include "core/io/sheets/CellValues.h"

#include <cmath>

#include <format>

namespace lockstep {
namespace {

struct Class {
    std::string label; ///< canonical
    std::string name;
    std::vector<int> nodes;
};

/// By number, and then by name.
std::vector<Class> classesOf(const ImportedGraph& graph, const GraphDraft& draft)
{
    std::map<std::pair<double, std::string>, Class> found;
    for (int node = 0; node < countOf(draft.labels); ++node) {
        const std::string& spelled = draft.labels[node];
        const std::string label = canonicalLabel(spelled);
        if (label.empty())
            continue;
        const std::optional<double> number = parseNumber(label);
        if (number && *number != std::floor(*number))
            throw InputError(
                std::format("Node {} has the label {}, which is no class. Use whole numbers or names.",
                            inQuotes(graph.ids[node]), label));
        Class& entry = found[{number.value_or(INFINITY), label}];
        if (entry.nodes.empty())
            entry = {label, number && isIndex(*number, countOf(draft.classNames))
                                ? draft.classNames[static_cast<int>(*number)]
                            : numberInCell(spelled) ? label
                                                    : spelled};
        entry.nodes.push_back(node);
    }
    std::vector<Class> classes;
    classes.reserve(found.size());
    for (auto& entry : found)
        classes.push_back(std::move(entry.second));
    return classes;
}

std::string inWords(std::span<const Class> classes)
{
    constexpr int mostShown = 20;
    std::vector<std::string> items;
    for (const Class& entry : classes)
        if (countOf(items) < mostShown)
            items.push_back(
                std::format("{} ({})", inQuotes(entry.name), counted(countOf(entry.nodes), "node")));
    if (countOf(classes) > mostShown)
        items.push_back(withCommas(countOf(classes) - mostShown) + " more");
    return listInWords(items);
}

int findClass(std::span<const Class> classes, const std::string& option, const std::string& choice)
{
    auto found = std::ranges::find(classes, lowerCase(choice),
                                   [](const Class& entry) { return lowerCase(entry.name); });
    if (found == classes.end())
        found = std::ranges::find(classes, canonicalLabel(choice), &Class::label);
    if (found == classes.end())
        throw InputError(std::format("No node is of the class {}. Give {} one of the classes, which are {}.",
                                     inQuotes(choice), option, inWords(classes)));
    return static_cast<int>(found - classes.begin());
}

int findNormalClass(std::span<const Class> classes, GraphDraft& draft, const ImportOptions& options)
{
    const bool named = !options.normalClass.empty() && options.normalClass != "largest";
    if (!options.positive.empty()) {
        const int anomalous = findClass(classes, "--positive", options.positive);
        if (classes.size() != 2)
            throw InputError(
                std::format("--positive takes one of two classes, but the labels are {}. Name the "
                            "normal one with --normal-class instead.",
                            inWords(classes)));
        if (named && findClass(classes, "--normal-class", options.normalClass) == anomalous)
            throw InputError("--positive and --normal-class name the same class. Leave out one of them.");
        return 1 - anomalous;
    }
    if (named)
        return findClass(classes, "--normal-class", options.normalClass);
    if (options.normalClass.empty() && !draft.normalClass.empty())
        return findClass(classes, "--normal-class", draft.normalClass);

    const auto largest =
        std::ranges::max_element(classes, {}, [](const Class& entry) { return entry.nodes.size(); });
    if (options.normalClass.empty() && classes.size() == 2 && largest->label == "1" &&
        classes[0].label == "0")
        draft.warnings.push_back(
            std::format("{} is the larger class, so it counts as normal. If it marks the "
                        "anomalies, import again with --normal-class 0.",
                        inQuotes(largest->name)));
    return static_cast<int>(largest - classes.begin());
}

} // namespace

void assignClasses(ImportedGraph& graph, GraphDraft& draft, const ImportOptions& options)
{
    std::vector<Class> classes = classesOf(graph, draft);
    // Beside 1 alone, −1 is a class. Beside classes that count from 0, it is the usual mark for none.
    if (classes.size() > 1 && classes[0].label == "-1" && classes[1].label == "0" &&
        canonicalLabel(options.positive) != "-1" && canonicalLabel(options.normalClass) != "-1") {
        draft.warnings.push_back(std::format("The label -1, on {}, was read as unknown.",
                                             counted(countOf(classes[0].nodes), "node")));
        classes.erase(classes.begin());
    }
    if (classes.empty()) {
        if (!options.positive.empty() || (!options.normalClass.empty() && options.normalClass != "largest"))
            throw InputError(
                "The graph has no labels, so it has no class to name. Add them with --labels FILE.");
        return;
    }

    graph.normalClass = findNormalClass(classes, draft, options);
    if (classes.size() == 1)
        draft.warnings.push_back(std::format(
            "Every label is {}, which counts as normal, so there are no anomalies to measure a run by.",
            inQuotes(classes[0].name)));
    graph.classes.assign(graph.nodeCount(), -1);
    for (Class& entry : classes) {
        for (const int node : entry.nodes)
            graph.classes[node] = countOf(graph.classNames);
        graph.classNames.push_back(std::move(entry.name));
    }
}

} // namespace lockstep
