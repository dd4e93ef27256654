#include "core/casework/SimilarTexts.h"

#include "core/log/TextSketch.h"

namespace lockstep {

std::vector<std::vector<int>> similarTexts(const ReviewLog& log, std::span<const int> reviews)
{
    constexpr int mostTexts = 2000;
    SketchIndex firsts(0.6);
    std::vector<std::vector<int>> groups;
    int compared = 0;
    for (const int review : log.text.empty() ? std::span<const int>() : reviews) {
        const std::optional<TextSketch> sketch = sketchOf(log.text[review]);
        if (!sketch)
            continue;
        if (++compared > mostTexts)
            break;
        const int group = firsts.findOrAdd(*sketch);
        groups.resize(firsts.size());
        groups[group].push_back(review);
    }
    std::erase_if(groups, [](const std::vector<int>& group) { return group.size() < 2; });
    std::ranges::stable_sort(groups, std::greater(),
                             [](const std::vector<int>& group) { return group.size(); });
    return groups;
}

} // namespace lockstep
