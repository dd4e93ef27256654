#include "core/io/logs/LogWarnings.h"

#include "core/base/Text.h"
#include "core/io/logs/Anonymity.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/TextFile.h"

#include <format>

namespace lockstep {
namespace {

/// A long number that was cut to "1.23E+11", or a formula's error.
bool isSpoiltByExcel(const std::string& id)
{
    if (id.starts_with('#'))
        return id == "#NAME?" || id == "#VALUE!" || id == "#REF!" || id == "#N/A";
    const std::size_t sign = id.find('+');
    return sign != std::string::npos && sign > 1 && isDigits(id.substr(sign + 1)) && numberInCell(id);
}

void warnOfSpoiltIds(const std::vector<std::string>& ids, const std::string& noun,
                     std::vector<std::string>& warnings)
{
    if (const std::vector<std::string> spoilt = filtered(ids, isSpoiltByExcel); !spoilt.empty())
        warnings.push_back(std::format("Excel seems to have damaged {}, such as {}, so different {}s may "
                                       "count as one. Export the file again, "
                                       "and do not save it from Excel unless the ids are formatted as text.",
                                       counted(countOf(spoilt), noun + " id"), inQuotes(spoilt.front()),
                                       noun));
}

} // namespace

std::vector<std::string> warningsAbout(const ReviewLog& log)
{
    std::vector<std::string> warnings;
    warnOfSpoiltIds(log.reviewerIds, "reviewer", warnings);
    warnOfSpoiltIds(log.productIds, "product", warnings);
    if (log.hasSellers)
        warnOfSpoiltIds(log.sellerIds, "seller", warnings);
    warnOfSpoiltIds(log.reviewId, "review", warnings);
    const auto isAnonymous = [](const std::string& id) { return id.starts_with(Anonymity::prefix); };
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
