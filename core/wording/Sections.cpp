#include "core/wording/Sections.h"

#include "core/base/Text.h"
#include "core/casework/Peers.h"
#include "core/casework/SimilarTexts.h"
#include "core/wording/CommonGround.h"
#include "core/wording/Defence.h"
#include "core/wording/MarketWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/RingWords.h"
#include "core/wording/SharingWords.h"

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
            sentences.push_back(say("{0} changes most, from {1} to {2}.", log.productName(product),
                                    decimal(meanRating(log, reviews), 2), decimal(without(reviews), 2)));
        }
    }
    return sentences;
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

void addSideRows(const ReviewLog& log, About about, int index, Section& section)
{
    constexpr std::size_t mostValues = 5;
    for (const SideColumn* column : log.sides.columns(about)) {
        std::vector<std::string_view> values =
            log.sides.valuesOf(about, column->name, log.idsAbout(about)[index]);
        values.resize(std::min(values.size(), mostValues));
        for (const std::string_view value : values)
            section.rows.push_back({{startingSentence(column->name), shortened(value, 200)},
                                    Pivot{column->name, std::string(value)}});
    }
}

} // namespace

Section detailsOf(const FindingsIndex& findings, const Subject& subject)
{
    constexpr std::size_t mostRows = 30;
    const ReviewLog& log = findings.log();
    Section section{say("About it")};
    if (const auto* entity = std::get_if<Entity>(&subject))
        addSideRows(log, log.about(entity->kind), entity->index, section);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        addSideRows(log, About::Products, product->index, section);
    if (const Shortlist* own = ownCaseIn(subject)) {
        section.title = say("In this case, beside the accounts");
        for (const int seller : own->entities(log, Kind::Seller))
            section.rows.push_back(
                {{startingSentence(singularOf(log, Kind::Seller)), log.nameOf({Kind::Seller, seller})},
                 Entity{Kind::Seller, seller}});
        for (const int review : own->reviews) {
            const Entity account{Kind::Reviewer, log.reviewer[review]};
            section.rows.push_back({{say("Review"), say("{0} on {1}", log.nameOf(account),
                                                        log.productName(log.product[review]))},
                                    account});
        }
        if (const int more = countOf(section.rows) - static_cast<int>(mostRows); more > 0) {
            section.rows.resize(mostRows);
            section.rows.push_back({{"", say("and {0} more", more)}});
        }
    }
    return section;
}

Section detailsOfReview(const ReviewLog& log, int review)
{
    Section section;
    const auto add = [&](const std::string& heading, Entity entity) {
        section.rows.push_back({{startingSentence(heading), nameWithId(log, entity)}, entity});
    };
    add(singularOf(log, Kind::Reviewer), {Kind::Reviewer, log.reviewer[review]});
    add(singularOf(log, Kind::Seller), {Kind::Seller, log.seller[review]});
    if (log.hasSellers)
        section.rows.push_back({{say("Product"), log.productName(log.product[review])},
                                Pivot{"product", log.productIds[log.product[review]]}});
    for (const KeptColumn& column : log.keptColumns)
        if (const std::string& value = column.valueOf(review); !value.empty() && !column.isAttached)
            section.rows.push_back(
                {{startingSentence(nounOf(column)), shortened(value, 200)}, Pivot{column.name, value}});
    for (const About about : {About::Reviews, About::Orders, About::Reviewers})
        if (!log.idsAbout(about).empty())
            addSideRows(log, about, log.indexAbout(about, review), section);
    if (!log.reviewId.empty() && !log.reviewId[review].empty())
        section.rows.push_back({{say("Id"), log.reviewId[review]}});
    return section;
}

TextGroups textGroupsOf(const ReviewLog& log, const CaseScope& scope)
{
    // A script's copies are those that the analysis found, so that a case counts them in one way.
    std::vector<int> rest = scope.examined();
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
    sections.push_back(commonGroundOf(findings, part, texts));
    sections.back().title = part.own == scope.own ? say("In common") : say("In common, in these dates");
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
        (part != nullptr && !part->isBlamed()) ||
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
