#include "app/figures/RunNames.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "core/training/RunMeasures.h"

namespace lockstep {

std::vector<int> idsOf(const Runs& runs)
{
    std::vector<int> ids(runs.size());
    std::ranges::transform(runs, ids.begin(), &Run::id);
    return ids;
}

Ink categoryInk(int index)
{
    constexpr std::array<float, Theme::categoryCount> leastAlarming{6, 1, 3, 5, 2, 4, 7, 0};
    return {Ink::Category, leastAlarming[index % leastAlarming.size()]};
}

std::vector<RunGroup> groupsOf(const Runs& runs)
{
    constexpr int mostNamed = 3;
    std::vector<RunGroup> groups;
    for (const Runs& repeats : groupedRepeats(runs)) {
        const Run& first = *repeats.front();
        const Runs namesakes =
            filtered(runs, [&](const Run* run) { return modelName(*run) == modelName(first); });
        const std::vector<std::string> differing = differingSettings(namesakes);
        QString name = usersText(shortened(modelName(first), 40));
        if (namesakes.size() > repeats.size() && (differing.empty() || countOf(differing) > mostNamed))
            name += ", run " + QString::number(first.id);
        else
            for (const std::string& setting : differing)
                name += ' ' + qt(setting) + '=' +
                        qt(first.settings.contains(setting) ? first.settings.at(setting) : "");
        groups.push_back({repeats, name, categoryInk(countOf(groups))});
    }
    return groups;
}

} // namespace lockstep
