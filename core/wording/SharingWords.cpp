#include "core/wording/SharingWords.h"

#include "core/base/Text.h"
#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

/// The clues of one key and one column, taken together.
struct Tie {
    std::vector<const Clue*> clues;
    std::vector<int> reviews;

    const std::string& key() const { return clues.front()->key; }
    double sum(const char* count) const
    {
        return std::transform_reduce(clues.begin(), clues.end(), 0.0, std::plus(),
                                     [&](const Clue* clue) { return clue->count(count); });
    }
    int whole(const char* count) const { return static_cast<int>(std::clamp(sum(count), 0.0, 1e9)); }
};

/// Strongest first. With `among`, only the clues on some of those reviews.
std::vector<Tie> tiesIn(std::span<const Clue> clues, std::span<const int> among = {})
{
    std::vector<Tie> ties;
    for (const Clue& clue : clues) {
        if (!isWordedAsSharing(clue.key) || clue.reviews.empty() ||
            (!among.empty() && std::ranges::none_of(among, [&](int review) {
                return placeIn(clue.reviews, review).has_value();
            })))
            continue;
        auto tie = std::ranges::find_if(ties, [&](const Tie& one) {
            return one.key() == clue.key && one.clues.front()->count("column") == clue.count("column");
        });
        if (tie == ties.end())
            tie = ties.emplace(tie);
        tie->clues.push_back(&clue);
        append(tie->reviews, clue.reviews);
    }
    for (Tie& tie : ties)
        sortUnique(tie.reviews);
    return ties;
}

std::string nValues(int count, const KeptColumn* column)
{
    constexpr std::array patterns{
        translatable("{0, plural, =1 {one value} other {# values}}"),
        translatable("{0, plural, =1 {one device} other {# devices}}"),
        translatable("{0, plural, =1 {one address} other {# addresses}}"),
        translatable("{0, plural, =1 {one IP address} other {# IP addresses}}"),
        translatable("{0, plural, =1 {one e-mail address} other {# e-mail addresses}}"),
        translatable("{0, plural, =1 {one phone number} other {# phone numbers}}"),
        translatable("{0, plural, =1 {one means of payment} other {# means of payment}}")};
    if (column != nullptr && column->trace == Trace::Other)
        return say("{0} of {1}", say(patterns.front(), count), inQuotes(column->name));
    return say(patterns.at(column == nullptr ? 0 : static_cast<std::size_t>(column->trace)), count);
}

std::string nTexts(int count)
{
    return say("{0, plural, =1 {one text} other {# texts}}", count);
}

/// "chance would bring about 0.4 of them to this seller".
std::string crowding(const ReviewLog& log, const Tie& tie)
{
    return say("{0, plural, =0 {No other account does} one {# other account does} other {# other accounts "
               "do}}, and chance would "
               "bring {1} of them all to {2, plural, =1 {this {3}} other {these {4}}}.",
               tie.whole("other_accounts"), about(tie.sum("expected")),
               countDistinct(log.seller, tie.reviews), singularOf(log, Kind::Seller),
               pluralOf(log, Kind::Seller));
}

Sentences describeValues(const ReviewLog& log, const Tie& tie)
{
    constexpr int mostNamed = 3;
    const KeptColumn* column = columnOf(*tie.clues.front(), log);
    std::vector<std::string> values;
    values.reserve(tie.clues.size());
    for (const Clue* clue : tie.clues)
        values.push_back(column != nullptr ? column->valueOf(clue->reviews.front()) : "");
    const bool areAllSmall = std::ranges::all_of(
        tie.clues, [](const Clue* clue) { return clue->counts.contains("expected_values"); });
    return {say("{0} share {1}: {2}.", nAccounts(countDistinct(log.reviewer, tie.reviews)),
                nValues(countOf(values), column), allOf(firstQuoted(values, mostNamed))),
            areAllSmall ? say("Each could be a household's, but the rest of the log would lead one to expect "
                              "{0} such households here.",
                              about(tie.sum("expected_values")))
                        : crowding(log, tie)};
}

Sentences describeScripts(const ReviewLog& log, const Tie& tie)
{
    Sentences sentences{say("{0} copy or reword {1}.", nAccounts(countDistinct(log.reviewer, tie.reviews)),
                            nTexts(countOf(tie.clues))),
                        crowding(log, tie)};
    if (log.hasDates())
        sentences.push_back(say(
            "{0} of the {1} copies came close together, where the pace of the other reviews would give {2}.",
            tie.whole("in_window"), tie.whole("copies"), about(tie.sum("expected_in_window"))));
    sentences.push_back(say("{0} are by accounts that wrote nothing else, where {1}.", tie.whole("one_offs"),
                            byChance(tie.sum("expected_one_offs"))));
    return sentences;
}

Sentences describeSelfDealing(const ReviewLog& log, const Tie& tie)
{
    const int accounts = countOf(tie.clues);
    return {say("{0, plural, =1 {One account} other {# accounts}} praised the {1} {2} times, of {3} in all, "
                "and wrote "
                "{4, plural, =0 {nothing else} one {# other review} other {# other reviews}}.",
                accounts, singularOf(log, Kind::Seller), tie.whole("visits"),
                tie.whole("sellers_visits") / accounts, tie.whole("other_reviews")),
            say("By the keenest customers elsewhere in the log, {0, plural, =1 {a loyal customer} other {so "
                "many loyal customers}} would have done so {1} times.",
                accounts, about(tie.sum("expected")))};
}

} // namespace

bool isWordedAsSharing(const std::string& key)
{
    return key == clues::sharedValue || key == clues::sameText || key == clues::selfDealing;
}

std::string nounOf(const KeptColumn& column)
{
    constexpr std::array nouns{"",
                               translatable("device"),
                               translatable("address"),
                               translatable("IP address"),
                               translatable("e-mail"),
                               translatable("phone"),
                               translatable("payment"),
                               ""};
    const char* noun = nouns.at(static_cast<std::size_t>(column.trace));
    return *noun == 0 ? printable(column.name) : say(noun);
}

const KeptColumn* columnOf(const Clue& clue, const ReviewLog& log)
{
    const double number = clue.count("column");
    return number >= 1 && number <= countOf(log.keptColumns) ? &log.keptColumns[static_cast<int>(number) - 1]
                                                             : nullptr;
}

Sentences describeSharing(const ReviewLog& log, std::span<const Clue> clues)
{
    Sentences sentences;
    for (const Tie& tie : tiesIn(clues))
        append(sentences, (tie.key() == clues::sharedValue ? describeValues
                           : tie.key() == clues::sameText  ? describeScripts
                                                           : describeSelfDealing)(log, tie));
    return sentences;
}

std::string briefTies(const ReviewLog& log, const Ring& group, std::span<const int> reviews)
{
    std::vector<std::string> shared;
    for (const Tie& tie : tiesIn(group.clues, reviews))
        if (tie.key() != clues::selfDealing)
            shared.push_back(tie.key() == clues::sameText
                                 ? nTexts(countOf(tie.clues))
                                 : nValues(countOf(tie.clues), columnOf(*tie.clues.front(), log)));
    if (!shared.empty())
        return say("They share {0}.", allOf(shared));
    const std::vector<Tie> rest = tiesIn(group.clues, reviews);
    return rest.empty() ? "" : describeSelfDealing(log, rest.front()).front();
}

std::string nameOfTies(const ReviewLog& log, const Ring& group)
{
    const std::vector<Tie> ties = tiesIn(group.clues);
    if (ties.empty())
        return {};
    const KeptColumn* column = columnOf(*ties.front().clues.front(), log);
    return column != nullptr                       ? say("shared {0}", nounOf(*column))
           : ties.front().key() == clues::sameText ? say("script")
                                                   : say("self-dealing");
}

Sentences doubtsAboutSharing(const Ring& group)
{
    Sentences sentences;
    if (group.isTimed())
        return sentences;
    if (findClue(group.clues, clues::sharedValue) != nullptr)
        sentences.push_back(say(
            "A shop's own tablet, an office or a school also gives many customers one device or address."));
    if (findClue(group.clues, clues::sameText) != nullptr)
        sentences.push_back(
            say("People also copy a text that they agree with, or one that the shop suggests."));
    if (findClue(group.clues, clues::selfDealing) != nullptr)
        sentences.push_back(say(
            "A devoted customer looks the same, and so does a name that the shop gives to all its guests."));
    return sentences;
}

} // namespace lockstep
