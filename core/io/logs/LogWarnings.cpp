#include "core/io/logs/LogWarnings.h"

#include "core/base/Text.h"

#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/TextFile.h"
#include "core/log/RoughDates.h"

#include <format>

namespace lockstep {
namespace {

std::string warningOfSpoiltIds(Role role, const std::set<std::string>& ids)
{
    const std::string noun = role == Role::ReviewId ? "review" : keyOf(role);
    return std::format("Excel seems to have damaged {}, such as {}, {}. Export the file again, and do not "
                       "save it from Excel "
                       "unless the ids are formatted as text.",
                       counted(countOf(ids), noun + " id"), inQuotes(*ids.begin()),
                       role == Role::Product    ? "so different products may count as one"
                       : role == Role::Reviewer ? "so their reviews count as anonymous"
                                                : "so they count as blank");
}

} // namespace

std::vector<std::string> warningsAbout(const ReviewLog& log, SpoiltIds spoilt)
{
    for (const std::string& product : filtered(log.productIds, isSpoiltId))
        spoilt[Role::Product].insert(product);
    std::vector<std::string> warnings;
    for (const auto& [role, ids] : spoilt)
        warnings.push_back(warningOfSpoiltIds(role, ids));
    const auto isAnonymous = [](const std::string& id) { return id.starts_with(anonymousPrefix); };
    if (const auto anonymous = std::ranges::count_if(log.reviewerIds, isAnonymous); anonymous > 0)
        warnings.push_back(std::format(
            "The author of {} is anonymous or a placeholder; each counts as an account of its own.",
            counted(anonymous, "review")));
    if (const auto damaged = std::ranges::count_if(log.text, hasUndecodedBytes); damaged > 0)
        warnings.push_back(
            std::format("The text of {} has bytes that could not be decoded; they show as \uFFFD.",
                        counted(damaged, "review")));
    if (!log.hasDates())
        warnings.emplace_back(
            "No dates were found, so shared taste can look like a ring and the evidence is weaker. If the "
            "log has them, mark their column in the preview, or give --column date=NAME.");
    if (const auto rough = filtered(indicesUpTo(precisionsOf(log) != nullptr ? log.size() : 0),
                                    [&](int review) { return precisionOf(log, review) != Precision::Day; });
        !rough.empty())
        warnings.push_back(
            std::format("The date of {} is rough, and may be only good to a {}. Such reviews share a day "
                        "without having come together, so the evidence of timing is weaker.",
                        counted(countOf(rough), "review"), keyOf(roughestOf(log, rough))));
    if (!log.hasRatings())
        warnings.emplace_back(
            "No ratings were found, so every review counts as praise. If the log has them, mark their "
            "column in the preview, or give --column rating=NAME.");
    else if (!log.scale.isFiveStars())
        warnings.push_back(
            std::format("The ratings were read on a scale from {} to {}, so those above {} count as praise.",
                        log.scale.low, log.scale.high, (log.scale.low + log.scale.high) / 2));
    return warnings;
}

} // namespace lockstep
