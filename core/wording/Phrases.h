// The small parts that sentences are made of: counted nouns, rounded numbers, lists and dates.
#pragma once

#include "core/log/ReviewLog.h"
#include "core/wording/Message.h"

namespace lockstep {

// "1 account", "1,020 accounts", and so on.
std::string nAccounts(std::int64_t count);
std::string nProducts(std::int64_t count);
std::string nReviews(std::int64_t count);
std::string nRings(std::int64_t count);
/// "3 sellers" or "3 reviewers". In a log without sellers, the products stand in for them.
std::string nEntities(std::int64_t count, const ReviewLog& log, Kind kind);
/// "seller", "product" or "reviewer".
std::string singularOf(const ReviewLog& log, Kind kind);
std::string pluralOf(const ReviewLog& log, Kind kind);

/// "Acme (S-0412)" or, if no side table names it, its id.
std::string nameWithId(const ReviewLog& log, Entity entity);
std::string nameWithId(const ReviewLog& log, About about, int index);

/// About two significant digits: "0.03", "1.4", "250", "under 0.01".
std::string approximately(double number);
/// The same after "about", where that fits.
std::string about(double number);
/// "chance would give about 1.4".
std::string byChance(double expected);
/// "38%", "0.2%", "under 0.1%". Only all is "100%".
std::string shareInWords(double share);

/// "a, b and c".
std::string allOf(std::span<const std::string> items);
/// "a, b or c".
std::string anyOf(std::span<const std::string> items);
/// The first few of a user's texts, in quotes, and then "12 more".
std::vector<std::string> firstQuoted(std::span<const std::string> texts, int most);

/// "3 May 2024, 09:15 UTC".
std::string timeInWords(Time time);
/// "3 May 2024".
std::string dateInWords(int day);
/// "3 May 2024", "3 to 9 May 2024".
std::string spanInWords(Period period);
/// "on 3 May 2024", "between 3 and 9 May 2024".
std::string periodInWords(int firstDay, int lastDay);

} // namespace lockstep
