#include "core/casework/CaseFile.h"

#include "core/base/Text.h"
#include "core/casework/RingTrial.h"
#include "core/casework/RingWords.h"

#include <format>

namespace lockstep {
namespace {

std::vector<std::string> describeProduct(const FindingsIndex& findingsIndex, ProductIndex product,
                                         const CaseScope& scope)
{
    const ReviewLog& log = findingsIndex.log();
    std::map<int, std::vector<int>> byRing;
    for (const int review : scope.own)
        if (const std::optional<int> ring = findingsIndex.ringOf(review))
            byRing[*ring].push_back(review);
    std::vector<std::string> sentences;
    for (const auto& [index, reviews] : byRing) {
        const Ring& ring = findingsIndex.findings().rings[index];
        sentences.push_back(std::format("{} of ring {} {}. That is {} of its {}.{}",
                                        counted(countDistinct(log.reviewer, reviews), "account"), index + 1,
                                        deedOf(log, ring, reviews, "it"), withCommas(countOf(reviews)),
                                        counted(countOf(scope.own), "review"),
                                        ring.isCleared ? " That ring has been cleared."
                                        : ring.polarity == Polarity::Attack
                                            ? " That makes it a target, not a culprit."
                                            : ""));
    }
    if (sentences.empty())
        sentences.push_back(
            std::format("It has {}, and no ring wrote any.", counted(countOf(scope.own), "review")));
    const Entity seller = sellerOf(findingsIndex, product);
    sentences.push_back(
        std::format("Its seller is {}, at rank {}.", log.id(seller), withCommas(findingsIndex.rank(seller))));
    return sentences;
}

Core coreFor(const FindingsIndex& findingsIndex, const CaseScope& scope)
{
    if (scope.group != nullptr)
        return coreOf(findingsIndex.log(), *scope.group);
    if (const auto* entity = std::get_if<Entity>(&scope.subject))
        return coreAround(findingsIndex, *entity);
    if (const auto* product = std::get_if<ProductIndex>(&scope.subject))
        return coreAround(findingsIndex, sellerOf(findingsIndex, *product));
    return coreAmong(findingsIndex.log(), scope.own);
}

Core within(const Core& core, const ReviewLog& log, Period period)
{
    Core narrowed =
        coreOf(log, filtered(core.reviews, [&](int review) { return period.contains(log.day(review)); }));
    narrowed.group = core.group;
    narrowed.reviewsElsewhere = core.reviewsElsewhere;
    return narrowed;
}

std::vector<CaseFile::Review> listReviews(const FindingsIndex& findingsIndex, const CaseScope& scope,
                                          const TextGroups& texts)
{
    std::map<int, int> groupOf;
    for (int group = 0; group < countOf(texts); ++group)
        for (const int review : texts[group])
            groupOf[review] = group + 1;
    std::vector<CaseFile::Review> reviews;
    reviews.reserve(scope.own.size());
    for (const int review : scope.own)
        reviews.push_back(
            {review, findingsIndex.ringOf(review), groupOf.contains(review) ? groupOf.at(review) : 0});
    // The suspect ones tell their story from its start; of the others, the newest matter most.
    std::ranges::sort(reviews, {}, [&](const CaseFile::Review& review) {
        const bool isSuspect = scope.isSuspect(review.index);
        return std::tuple(!isSuspect, review.textGroup == 0, review.textGroup,
                          isSuspect ? review.index : -review.index);
    });
    return reviews;
}

} // namespace

CaseFile gatherCaseFile(const Workbench& bench, const Subject& subject, const CaseFileOptions& options)
{
    const FindingsIndex& findingsIndex = bench.requireFindingsIndex();
    const ReviewLog& log = bench.log();
    CaseFile evidence;
    CaseScope scope = scopeOf(findingsIndex, subject);
    if (const auto* entity = std::get_if<Entity>(&subject)) {
        evidence.reasons = findingsIndex.reasons(*entity);
        evidence.peers = compareWithPeers(findingsIndex, *entity);
    } else if (const auto* product = std::get_if<ProductIndex>(&subject)) {
        evidence.reasons = describeProduct(findingsIndex, *product, scope);
    } else if (const auto* list = std::get_if<ShortlistPointer>(&subject)) {
        RingTrial result = tryAsRing(bench, **list);
        evidence.reasons = std::move(result.sentences);
        evidence.tested = std::move(result.found);
        if (evidence.tested || result.known)
            scope = scopeOf(findingsIndex, subject,
                            result.known ? result.known->in(findingsIndex.findings()) : *evidence.tested);
    } else if (scope.group != nullptr) {
        evidence.reasons = findingsIndex.describe(*scope.group);
    }
    evidence.group = scope.group;
    evidence.volume = volumeOf(log, scope, options.wholeHistory);
    evidence.core = coreFor(findingsIndex, scope);
    if (options.stepsOutward)
        evidence.core = steppedOutward(findingsIndex, evidence.core);
    if (options.period)
        evidence.core = within(evidence.core, log, *options.period);
    const CaseScope brushed = options.period ? within(scope, log, *options.period) : scope;
    const TextGroups texts = textGroupsOf(log, brushed);
    evidence.reviews = listReviews(findingsIndex, brushed, texts);
    evidence.sections = weigh(findingsIndex, scope, brushed, texts);
    if (Section agreement = agreementOn(findingsIndex, bench.project().currentRuns(), scope);
        !agreement.sentences.empty())
        evidence.sections.push_back(std::move(agreement));
    return evidence;
}

} // namespace lockstep
