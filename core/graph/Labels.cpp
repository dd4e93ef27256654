#include "core/graph/Labels.h"

#include "core/base/Random.h"

#include <map>

namespace lockstep {

Part partAt(int place, int count)
{
    const int heldOut = (count + 2) / 4;
    return place < heldOut                      ? Part::HeldOut
           : place < heldOut + count * 15 / 100 ? Part::Validation
                                                : Part::Training;
}

void splitLabels(std::vector<Label>& labels, std::span<const std::string> ids)
{
    std::ranges::sort(labels, {}, &Label::entity);
    for (const bool abusive : {false, true}) {
        std::vector<std::pair<std::uint64_t, Label*>> shuffled;
        for (Label& label : labels)
            if (label.abusive == abusive)
                shuffled.emplace_back(RandomKey().fork(ids[label.entity]).bits(0), &label);
        std::ranges::sort(shuffled);

        for (int place = 0; place < countOf(shuffled); ++place)
            shuffled[place].second->part = partAt(place, countOf(shuffled));
    }
}

std::vector<Target> targetsOf(const Labels& labels)
{
    std::vector<Target> targets;
    for (const Kind kind : allKinds) {
        const std::vector<Label> given = givenLabels(labels[kind]);
        if (!areEnoughToLearnFrom(labels[kind]) || !hasBothClasses(given))
            continue;
        targets.push_back({kind, "", labels[kind]});

        std::map<std::string, int> counts;
        for (const Label& label : given)
            for (const std::string& abuse : label.abuses)
                ++counts[abuse];
        std::vector<std::pair<std::string, int>> commonest(counts.begin(), counts.end());
        std::ranges::stable_sort(commonest, std::greater(), &std::pair<std::string, int>::second);
        commonest.resize(std::min(countOf(commonest), mostAbuses));
        for (const auto& entry : commonest) {
            // Nobody has said that those who commit other kinds are free of this one.
            Target& target = targets.emplace_back(Target{kind, entry.first});
            std::ranges::copy_if(labels[kind], std::back_inserter(target.labels), [&](const Label& label) {
                return !label.abusive || std::ranges::binary_search(label.abuses, target.abuse);
            });
        }
    }
    return targets;
}

std::vector<Label> givenLabels(std::span<const Label> labels)
{
    return labelsIn(labels, {Part::Training, Part::Validation});
}

std::vector<Label> trainingLabels(std::span<const Label> labels)
{
    const std::vector<Label> training = labelsIn(labels, {Part::Training});
    return hasBothClasses(training) ? training : givenLabels(labels);
}

std::vector<Label> labelsIn(std::span<const Label> labels, std::initializer_list<Part> parts)
{
    std::vector<Label> chosen;
    std::ranges::copy_if(labels, std::back_inserter(chosen),
                         [&](const Label& label) { return std::ranges::count(parts, label.part) > 0; });
    return chosen;
}

std::pair<std::vector<int>, std::vector<int>> entitiesByClass(std::span<const Label> labels)
{
    std::pair<std::vector<int>, std::vector<int>> classes;
    for (const Label& label : labels)
        (label.abusive ? classes.first : classes.second).push_back(label.entity);
    return classes;
}

int countAbusive(std::span<const Label> labels)
{
    return static_cast<int>(std::ranges::count_if(labels, &Label::abusive));
}

bool hasBothClasses(std::span<const Label> labels)
{
    const int abusive = countAbusive(labels);
    return abusive > 0 && abusive < countOf(labels);
}

bool areEnoughToLearnFrom(std::span<const Label> labels)
{
    const int abusive = countAbusive(labels);
    return std::min(abusive, countOf(labels) - abusive) >= fewestLabelsPerClass;
}

std::optional<bool> labelOf(const Labels& labels, Entity entity)
{
    const auto found = std::ranges::lower_bound(labels[entity.kind], entity.index, {}, &Label::entity);
    if (found == labels[entity.kind].end() || found->entity != entity.index)
        return std::nullopt;
    return found->abusive;
}

} // namespace lockstep
