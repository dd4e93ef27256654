#include "core/wording/CommonGround.h"

#include "core/base/Text.h"
#include "core/casework/SharedValues.h"
#include "core/casework/SideFacts.h"
#include "core/wording/Phrases.h"
#include "core/wording/SharingWords.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {
namespace {

constexpr int mostOfAKind = 4; ///< rows

/// The values are of one column.
std::string describeShared(const ReviewLog& log, std::span<const SharedValue> shared,
                           std::span<const int> reviews)
{
    constexpr int mostNamed = 3;
    const KeptColumn& column = log.keptColumns[shared.front().column];
    const std::vector<int> having = filtered(reviews, [&](int review) {
        return std::ranges::count(shared, column.codes[review], &SharedValue::value) > 0;
    });
    std::vector<std::string> names;
    double usual = 0;
    for (const SharedValue& one : shared) {
        usual += one.usualShare;
        names.push_back(column.values[one.value]);
    }
    const std::string& value = column.values[shared.front().value];
    const bool isPurchase =
        column.name == KeptColumn::verified && shared.size() == 1 && (value == "yes" || value == "no");
    return say("{0} of the {1}, by {2}, {3}, against {4} of other reviews.", countOf(having),
               nReviews(countOf(reviews)), nAccounts(countDistinct(log.reviewer, having)),
               isPurchase
                   ? (value == "yes" ? say("are verified purchases") : say("are not verified purchases"))
                   : say("have the {0} {1}", column.name, anyOf(firstQuoted(names, mostNamed))),
               shareInWords(usual));
}

void addValues(const ReviewLog& log, std::span<const SharedValue> shared, std::span<const int> reviews,
               Section& section)
{
    const KeptColumn& column = log.keptColumns[shared.front().column];
    for (const SharedValue& one : shared.first(std::min(countOf(shared), mostOfAKind))) {
        const std::string& value = column.values[one.value];
        const auto count =
            std::ranges::count(reviews, one.value, [&](int review) { return column.codes[review]; });
        const bool isPurchase = column.name == KeptColumn::verified && (value == "yes" || value == "no");
        section.rows.push_back({{!isPurchase ? startingSentence(nounOf(column)) + " " + shortened(value, 60)
                                 : value == "yes" ? say("Verified purchases")
                                                  : say("Not verified"),
                                 say("{0} of {1}", count, countOf(reviews)), shareInWords(one.usualShare)},
                                Pivot{column.name, value}});
    }
    if (countOf(shared) > mostOfAKind)
        section.rows.push_back({{say("and {0} more of that kind", countOf(shared) - mostOfAKind), "", ""}});
}

void addTexts(const ReviewLog& log, const TextGroups& texts, int total, Section& section)
{
    std::vector<int> copies;
    for (int place = 0; const std::vector<int>& group : texts) {
        append(copies, group);
        if (const std::string& text = log.text[group.front()]; ++place <= mostOfAKind)
            section.rows.push_back({{textGroupName(place), say("{0} of {1}", countOf(group), total), ""},
                                    Pivot{Pivot::text, text}});
    }
    if (countOf(texts) > mostOfAKind)
        section.rows.push_back({{say("and {0} more of that kind", countOf(texts) - mostOfAKind), "", ""}});
    if (!copies.empty())
        section.sentences.push_back(say("{0} by {1} nearly repeat {2}.", nReviews(countOf(copies)),
                                        nAccounts(countDistinct(log.reviewer, copies)),
                                        say("{0, plural, =1 {one text} other {# texts}}", countOf(texts))));
}

void addSideFacts(const SideFacts& facts, Section& section)
{
    const auto add = [&](const std::optional<Proportion>& share, const std::string& what, auto counted,
                         decltype(Section::Row::link) link = {}) {
        if (!share)
            return;
        const std::string here = say("{0} of {1}", share->count, counted(share->total));
        section.rows.push_back({{what, here, shareInWords(share->usualShare)}, std::move(link)});
        section.sentences.push_back(
            say("{0}: {1}, against {2} of others.", what, here, shareInWords(share->usualShare)));
    };
    add(facts.signedUpTogether, say("Signed up {0}", spanInWords(facts.signUps)), nAccounts);
    add(facts.signedUpJustBefore, say("Wrote within {0} days of signing up", SideFacts::signUpDays),
        nAccounts);
    add(facts.ofOneBrand, startingSentence(facts.brandColumn) + " " + shortened(facts.brand, 60), nProducts,
        Pivot{facts.brandColumn, facts.brand});
}

} // namespace

Section commonGroundOf(const FindingsIndex& findings, const CaseScope& scope, const TextGroups& texts)
{
    const ReviewLog& log = findings.log();
    // One account shares nothing with itself, so its ring is looked at. A list is looked at whole.
    const bool isOfRing = scope.isAbout(Kind::Reviewer) && scope.group != nullptr;
    const std::vector<int>& reviews = isOfRing ? scope.group->reviews : scope.examined();
    const std::vector<SharedValue> shared = sharedValues(findings, reviews);
    Section section{.header = {isOfRing ? say("In its ring") : say("What"), say("Reviews"), say("Usually")}};
    for (int column = 0; column < countOf(log.keptColumns); ++column) {
        if (const auto values =
                filtered(shared, [&](const SharedValue& one) { return one.column == column; });
            !values.empty()) {
            section.sentences.push_back(isOfRing
                                            ? say("In its ring, {0}", describeShared(log, values, reviews))
                                            : describeShared(log, values, reviews));
            addValues(log, values, reviews, section);
        }
    }
    addTexts(log, texts, countOf(scope.examined()), section);
    addSideFacts(sideFactsOn(findings, reviews), section);
    if (!section.sentences.empty() || scope.suspect.empty())
        return section;
    std::vector<std::string> columns(log.keptColumns.size());
    std::ranges::transform(log.keptColumns, columns.begin(), inQuotes, &KeptColumn::name);
    if (!log.text.empty())
        columns.push_back(say("the texts"));
    section.sentences = {
        columns.empty() ? say("The log has no texts, and no column such as a device or an address was kept.")
                        : say("Nothing beyond chance in {0}.", anyOf(columns))};
    return section;
}

} // namespace lockstep
