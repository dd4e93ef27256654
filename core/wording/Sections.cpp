#include "core/wording/Sections.h"

#include "core/base/Text.h"
#include "core/casework/Peers.h"
#include "core/casework/SharedValues.h"
#include "core/casework/SimilarTexts.h"
#include "core/wording/Defence.h"
#include "core/wording/MarketWords.h"
#include "core/wording/RingWords.h"

namespace lockstep {
namespace {

/// "the ring", "the rings", or "the group" for one that is no ring.
std::string writersOf(const FindingsIndex& findings, const CaseScope& scope)
{
    if (scope.group != nullptr && !scope.group->isRing())
        return say("the group");
    const auto isOfAnother = [&](int review) {
        return findings.ringOf(review) != findings.ringOf(scope.suspect.front());
    };
    const bool areSeveral = (scope.group == nullptr || scope.own != scope.suspect) &&
                            std::ranges::any_of(scope.suspect, isOfAnother);
    return areSeveral ? say("the rings") : say("the ring");
}

Sentences describeRatings(const FindingsIndex& findings, const CaseScope& scope)
{
    const ReviewLog& log = findings.log();
    const auto without = [&](std::span<const int> reviews) {
        return meanRating(log, filtered(reviews, [&](int review) { return !scope.isSuspect(review); }));
    };
    const std::vector<int>& all = scope.isReviewed() ? scope.own : scope.context;
    const double with = meanRating(log, all);
    if (std::isnan(with))
        return {};
    const std::string rated = scope.isReviewed() ? say("It is") : say("Its products are");
    if (std::isnan(without(all)))
        return {say("{0} rated {1}, and by nobody else.", rated, decimal(with, 2))};
    Sentences sentences{say("{0} rated {1} with {2}, and {3} without.", rated, decimal(with, 2),
                            writersOf(findings, scope), decimal(without(all), 2))};

    std::map<int, std::vector<int>> byProduct;
    for (const int review : all)
        byProduct[log.product[review]].push_back(review);
    double most = 0;
    for (const auto& [product, reviews] : byProduct) {
        if (const double change = std::abs(meanRating(log, reviews) - without(reviews));
            byProduct.size() > 1 && change > most) {
            most = change;
            sentences.resize(1);
            sentences.push_back(say("{0} changes most, from {1} to {2}.", log.productIds[product],
                                    decimal(meanRating(log, reviews), 2), decimal(without(reviews), 2)));
        }
    }
    return sentences;
}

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

Sentences describeCommonGround(const FindingsIndex& findings, const CaseScope& scope, const TextGroups& texts)
{
    const ReviewLog& log = findings.log();
    // One account shares nothing with itself, so its ring is looked at.
    const bool isOfRing = scope.isAbout(Kind::Reviewer) && scope.group != nullptr;
    const std::vector<int>& reviews = isOfRing                ? scope.group->reviews
                                      : scope.suspect.empty() ? scope.own
                                                              : scope.suspect;
    const std::vector<SharedValue> shared = sharedValues(findings, reviews);
    Sentences sentences;
    for (int column = 0; column < countOf(log.keptColumns); ++column)
        if (const auto values =
                filtered(shared, [&](const SharedValue& one) { return one.column == column; });
            !values.empty())
            sentences.push_back(isOfRing ? say("In its ring, {0}", describeShared(log, values, reviews))
                                         : describeShared(log, values, reviews));

    std::vector<int> copies;
    for (const std::vector<int>& group : texts)
        append(copies, group);
    if (!copies.empty())
        sentences.push_back(say("{0} by {1} nearly repeat {2}.", nReviews(countOf(copies)),
                                nAccounts(countDistinct(log.reviewer, copies)),
                                say("{0, plural, =1 {one text} other {# texts}}", countOf(texts))));
    if (!sentences.empty() || scope.suspect.empty())
        return sentences;
    std::vector<std::string> columns(log.keptColumns.size());
    std::ranges::transform(log.keptColumns, columns.begin(), inQuotes, &KeptColumn::name);
    if (!log.text.empty())
        columns.push_back(say("the texts"));
    return {columns.empty()
                ? say("The log has no texts, and no column such as a device or an address was kept.")
                : say("Nothing beyond chance in {0}.", anyOf(columns))};
}

/// The share of its kind that the run scores at least as high.
double standingIn(const std::vector<float>& scores, float own)
{
    return static_cast<double>(std::ranges::count_if(scores, [&](float score) { return score >= own; })) /
           countOf(scores);
}

std::string plainNameOf(const std::string& model)
{
    static const std::map<std::string, const char*> names{
        {"lockstep", translatable("repeated meetings")},
        {"oc-anchored", translatable("unusual behaviour")},
        {"cp", translatable("dense blocks of reviews")},
        {"boosted", translatable("likeness to the labelled")}};
    return names.contains(model) ? say(names.at(model)) : say("the model {0}", model);
}

} // namespace

TextGroups textGroupsOf(const ReviewLog& log, const CaseScope& scope)
{
    // A script's copies are those that the analysis found, so that a case counts them in one way.
    std::vector<int> rest = scope.suspect.empty() ? scope.own : scope.suspect;
    TextGroups groups;
    for (const Clue& clue :
         scope.group != nullptr ? std::span(scope.group->clues) : std::span<const Clue>()) {
        const auto isCopy = [&](int review) {
            return clue.key == clues::sameText && placeIn(clue.reviews, review);
        };
        if (std::vector<int> copies = filtered(rest, isCopy); copies.size() > 1) {
            groups.push_back(std::move(copies));
            std::erase_if(rest, isCopy);
        }
    }
    append(groups, similarTexts(log, rest));
    return groups;
}

std::vector<Section> sectionsOn(const FindingsIndex& findings, const CaseScope& scope)
{
    return sectionsOn(findings, scope, scope, textGroupsOf(findings.log(), scope));
}

std::vector<Section> sectionsOn(const FindingsIndex& findings, const CaseScope& scope, const CaseScope& part,
                                const TextGroups& texts)
{
    const bool isGroup = scope.group != nullptr && scope.own == scope.suspect && !scope.isReviewed() &&
                         !scope.isAbout(Kind::Reviewer);
    const bool isAccused = !scope.suspect.empty() && scope.group != nullptr && scope.group->isRing();
    std::vector<Section> sections;
    if (!scope.suspect.empty() && scope.group != nullptr) {
        sections.push_back({say("Who"), describeChoice(findings.log(), *scope.group)});
        sections.push_back({say("When"), describeTiming(findings.log(), *scope.group)});
    }
    if (!scope.suspect.empty() && (scope.isReviewed() || isGroup))
        sections.push_back({say("Rating"), describeRatings(findings, scope)});
    sections.push_back({part.own == scope.own ? say("In common") : say("In common, in these dates"),
                        describeCommonGround(findings, part, texts)});
    if (const auto* seller = std::get_if<Entity>(&scope.subject); scope.isAbout(Kind::Seller))
        if (const MarketSign* sign = entryOn(seller->index, findings.values().market);
            sign != nullptr && sign->evidence < notableMarketSign && !isAccused)
            sections.push_back({say("The open market"), describeMarketSign(findings.log(), *sign)});
    if (isAccused)
        sections.push_back({say("In its favour"), defenceOf(findings, scope)});
    std::erase_if(sections, [](const Section& section) { return section.sentences.empty(); });
    return sections;
}

Section agreementOn(const FindingsIndex& findings, std::span<const Run* const> runs, const CaseScope& scope)
{
    constexpr double highEnough = 0.1;
    const ReviewLog& log = findings.log();
    const auto* entity = std::get_if<Entity>(&scope.subject);
    const Involvement* part = entity != nullptr ? findings.mainInvolvement(*entity) : nullptr;
    // The models know nothing of traces and texts.
    if (runs.empty() || (scope.group != nullptr && scope.group->isRing() && !scope.group->isTimed()) ||
        (part != nullptr && part->isTarget) ||
        (entity == nullptr && (scope.group == nullptr || scope.isReviewed())))
        return {};
    const Kind kind = entity != nullptr ? entity->kind : Kind::Reviewer;
    const std::vector<int> judged =
        entity != nullptr ? std::vector{entity->index} : scope.group->distinct(log.reviewer);
    const auto sphere = std::ranges::find_if(runs, [](const Run* run) { return !run->embedding.empty(); });
    std::vector<std::string> agreeing;
    std::vector<std::string> others;
    for (const Run* run : runs) {
        // The reasons quote the sphere that was fitted without labels, and the two must not disagree.
        const std::vector<float>& unusualness = findings.values().rankings[kind].unusualness;
        const std::vector<float>& scores =
            sphere != runs.end() && run == *sphere && !unusualness.empty() ? unusualness : run->scores[kind];
        std::vector<float> own = gather(scores, judged);
        std::ranges::sort(own);
        const double standing = standingIn(scores, own[own.size() / 2]);

        const std::string name = plainNameOf(run->model);
        (standing <= highEnough ? agreeing : others)
            .push_back(standing <= highEnough
                           ? say("{0} (top {1}%)", name, decimal(std::ceil(100 * standing), 0))
                           : name);
    }
    Section section;
    if (!agreeing.empty())
        section.sentences.push_back(
            entity != nullptr ? say("It stands out by {0}.", allOf(agreeing))
                              : say("Half its accounts or more stand out by {0}.", allOf(agreeing)));
    if (!others.empty())
        section.sentences.push_back(agreeing.empty() ? say("It does not stand out by {0}.", anyOf(others))
                                                     : say("Not so by {0}.", anyOf(others)));
    section.title = say("{0} of {1, plural, one {# detector} other {# detectors}} {0, plural, one {points} "
                        "other {point}} to it",
                        countOf(agreeing), countOf(runs));
    return section;
}

} // namespace lockstep
