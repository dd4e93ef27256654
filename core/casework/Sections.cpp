#include "core/casework/Sections.h"

#include "core/base/Text.h"
#include "core/casework/Defence.h"
#include "core/casework/Peers.h"
#include "core/casework/RingWords.h"
#include "core/casework/SharedValues.h"
#include "core/casework/SimilarTexts.h"

#include <format>

namespace lockstep {
namespace {

std::vector<std::string> describeRatings(const FindingsIndex& findingsIndex, const CaseScope& scope)
{
    const ReviewLog& log = findingsIndex.log();
    const auto without = [&](std::span<const int> reviews) {
        return meanRating(log, filtered(reviews, [&](int review) { return !scope.isSuspect(review); }));
    };
    const std::vector<int>& all = scope.isReviewed() ? scope.own : scope.context;
    const double with = meanRating(log, all);
    if (std::isnan(with))
        return {};
    const std::string rated = scope.isReviewed() ? "It is" : "Its products are";
    if (std::isnan(without(all)))
        return {std::format("{} rated {:.2f}, and by nobody else.", rated, with)};
    std::vector<std::string> sentences{std::format("{} rated {:.2f} with {}, and {:.2f} without.", rated,
                                                   with, scope.writers(findingsIndex), without(all))};

    std::map<int, std::vector<int>> byProduct;
    for (const int review : all)
        byProduct[log.product[review]].push_back(review);
    double most = 0;
    for (const auto& [product, reviews] : byProduct) {
        if (const double change = std::abs(meanRating(log, reviews) - without(reviews));
            byProduct.size() > 1 && change > most) {
            most = change;
            sentences.resize(1);
            sentences.push_back(std::format("{} changes most, from {:.2f} to {:.2f}.",
                                            log.productIds[product], meanRating(log, reviews),
                                            without(reviews)));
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
        if (countOf(names) < mostNamed)
            names.push_back(inQuotes(column.values[one.value]));
    }
    if (countOf(shared) > mostNamed)
        names.push_back(withCommas(countOf(shared) - mostNamed) + " more");
    const std::string& value = column.values[shared.front().value];
    const bool isPurchase =
        column.name == KeptColumn::verified && shared.size() == 1 && (value == "yes" || value == "no");
    return std::format("{} of the {}, by {}, {}, against {} of other reviews.", withCommas(countOf(having)),
                       counted(countOf(reviews), "review"),
                       counted(countDistinct(log.reviewer, having), "account"),
                       isPurchase ? (value == "yes" ? "are verified purchases" : "are not verified purchases")
                                  : std::format("have the {} {}", column.name, listInWords(names, "or")),
                       percentOf(usual));
}

std::vector<std::string> describeCommonGround(const FindingsIndex& findingsIndex, const CaseScope& scope,
                                              const TextGroups& texts)
{
    const ReviewLog& log = findingsIndex.log();
    // One account shares nothing with itself, so its ring is looked at.
    const bool isOfRing = scope.isAbout(Kind::Reviewer) && scope.group != nullptr;
    const std::vector<int>& reviews = isOfRing                ? scope.group->reviews
                                      : scope.suspect.empty() ? scope.own
                                                              : scope.suspect;
    const std::vector<SharedValue> shared = sharedValues(findingsIndex, reviews);
    std::vector<std::string> sentences;
    for (int column = 0; column < countOf(log.keptColumns); ++column)
        if (const auto values =
                filtered(shared, [&](const SharedValue& one) { return one.column == column; });
            !values.empty())
            sentences.push_back((isOfRing ? "In its ring, " : "") + describeShared(log, values, reviews));

    std::vector<int> copies;
    for (const std::vector<int>& group : texts)
        append(copies, group);
    if (!copies.empty())
        sentences.push_back(std::format("{} by {} nearly repeat {}.", counted(countOf(copies), "review"),
                                        counted(countDistinct(log.reviewer, copies), "account"),
                                        texts.size() == 1 ? "one text" : counted(countOf(texts), "text")));
    if (!sentences.empty() || scope.suspect.empty())
        return sentences;
    std::vector<std::string> columns(log.keptColumns.size());
    std::ranges::transform(log.keptColumns, columns.begin(), inQuotes, &KeptColumn::name);
    if (!log.text.empty())
        columns.emplace_back("the texts");
    return {columns.empty() ? "The log has no texts, and no column such as a device or an address was kept."
                            : "Nothing beyond chance in " + listInWords(columns, "or") + "."};
}

/// The share of its kind that the run scores at least as high.
double standingIn(const std::vector<float>& scores, float own)
{
    return static_cast<double>(std::ranges::count_if(scores, [&](float score) { return score >= own; })) /
           countOf(scores);
}

std::string plainNameOf(const std::string& model)
{
    static const std::map<std::string, std::string> names{{"lockstep", "repeated meetings"},
                                                          {"oc-anchored", "unusual behaviour"},
                                                          {"cp", "dense blocks of reviews"},
                                                          {"boosted", "likeness to the labelled"}};
    return names.contains(model) ? names.at(model) : "the model " + model;
}

} // namespace

TextGroups textGroupsOf(const ReviewLog& log, const CaseScope& scope)
{
    std::vector<int> reviews = scope.own;
    std::ranges::stable_partition(reviews, [&](int review) { return scope.isSuspect(review); });
    return similarTexts(log, reviews);
}

std::vector<Section> weigh(const FindingsIndex& findingsIndex, const CaseScope& scope)
{
    return weigh(findingsIndex, scope, scope, textGroupsOf(findingsIndex.log(), scope));
}

std::vector<Section> weigh(const FindingsIndex& findingsIndex, const CaseScope& scope, const CaseScope& part,
                           const TextGroups& texts)
{
    const bool isGroup = scope.group != nullptr && scope.own == scope.suspect && !scope.isReviewed() &&
                         !scope.isAbout(Kind::Reviewer);
    const bool isAccused =
        !scope.suspect.empty() && scope.group != nullptr && scope.group->explanation == Explanation::None;
    std::vector<Section> sections;
    if (!scope.suspect.empty() && scope.group != nullptr) {
        sections.push_back({"Who", describeChoice(findingsIndex.log(), *scope.group)});
        sections.push_back({"When", describeTiming(findingsIndex.log(), *scope.group)});
    }
    if (!scope.suspect.empty() && (scope.isReviewed() || isGroup))
        sections.push_back({"Rating", describeRatings(findingsIndex, scope)});
    sections.push_back({part.own == scope.own ? "In common" : "In common, in these dates",
                        describeCommonGround(findingsIndex, part, texts)});
    if (isAccused)
        sections.push_back({"In its favour", defenceOf(findingsIndex, scope)});
    std::erase_if(sections, [](const Section& section) { return section.sentences.empty(); });
    return sections;
}

Section agreementOn(const FindingsIndex& findingsIndex, std::span<const Run* const> runs,
                    const CaseScope& scope)
{
    constexpr double highEnough = 0.1;
    const ReviewLog& log = findingsIndex.log();
    const auto* entity = std::get_if<Entity>(&scope.subject);
    const Involvement* part = entity != nullptr ? findingsIndex.mainInvolvement(*entity) : nullptr;
    if (runs.empty() || (part != nullptr && part->isTarget) ||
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
        const std::vector<float>& unusualness = findingsIndex.findings().rankings[kind].unusualness;
        const std::vector<float>& scores =
            sphere != runs.end() && run == *sphere && !unusualness.empty() ? unusualness : run->scores[kind];
        std::vector<float> own = gather(scores, judged);
        std::ranges::sort(own);
        const double standing = standingIn(scores, own[own.size() / 2]);

        const std::string name = plainNameOf(run->model);
        (standing <= highEnough ? agreeing : others)
            .push_back(standing <= highEnough
                           ? std::format("{} (top {:.0f}%)", name, std::ceil(100 * standing))
                           : name);
    }
    Section section;
    if (!agreeing.empty())
        section.sentences.push_back(
            std::format("{} out by {}.", entity != nullptr ? "It stands" : "Half its accounts or more stand",
                        listInWords(agreeing)));
    if (!others.empty())
        section.sentences.push_back(std::format(
            "{} by {}.", agreeing.empty() ? "It does not stand out" : "Not so", listInWords(others, "or")));
    section.title = std::format("{} of {} {}", agreeing.size(), counted(countOf(runs), "detector"),
                                agreeing.size() == 1 ? "points to it" : "point to it");
    return section;
}

} // namespace lockstep
