#include "core/session/CaseFile.h"

#include "core/base/Text.h"
#include "core/casework/RingTrial.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/SubjectWords.h"
#include "core/wording/TeamWords.h"

#include <format>

namespace lockstep {
namespace {

Core coreFor(const FindingsIndex& findings, const CaseScope& scope)
{
    if (scope.group != nullptr)
        return coreOf(findings.log(), *scope.group);
    if (const auto* entity = std::get_if<Entity>(&scope.subject))
        return coreAround(findings, *entity);
    if (const auto* product = std::get_if<ProductIndex>(&scope.subject))
        return coreAround(findings, sellerOf(findings, *product));
    return coreAmong(findings.log(), scope.own);
}

Core within(const Core& core, const ReviewLog& log, Period period)
{
    Core narrowed =
        coreOf(log, filtered(core.reviews, [&](int review) { return period.contains(log.day(review)); }));
    narrowed.group = core.group;
    narrowed.reviewsElsewhere = core.reviewsElsewhere;
    return narrowed;
}

std::vector<CaseFile::Review> listReviews(const FindingsIndex& findings, const CaseScope& scope,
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
            {review, findings.ringOf(review), groupOf.contains(review) ? groupOf.at(review) : 0});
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
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const ReviewLog& log = bench.log();
    CaseFile evidence;
    CaseScope scope = scopeOf(findings, subject);
    if (const auto* entity = std::get_if<Entity>(&subject)) {
        evidence.reasons = reasonsFor(findings, *entity);
        evidence.peers = compareWithPeers(findings, *entity);
        if (constexpr int mostNeighbours = 5; entity->kind == Kind::Seller)
            evidence.neighbours = neighboursOf(findings, entity->index, mostNeighbours);
    } else if (const auto* product = std::get_if<ProductIndex>(&subject)) {
        evidence.reasons = describeProduct(findings, *product);
    } else if (const auto* list = std::get_if<ShortlistPointer>(&subject)) {
        RingTrial result = tryAsRing(bench, **list);
        evidence.reasons = describeTrial(findings, **list, result);
        evidence.tested = std::move(result.found);
        // A search's result and an own case show what is in them, whatever that would grow into.
        if ((evidence.tested || result.known) && (*list)->reviews.empty() && !(*list)->isCase())
            scope = scopeOf(findings, subject,
                            result.known ? result.known->in(findings.values()) : *evidence.tested);
    } else if (scope.group != nullptr) {
        evidence.reasons = describeGroup(findings.log(), *scope.group);
        if (const Reopening* reopening = findings.reopening(*scope.group))
            evidence.reasons.push_back(describeReopening(*reopening));
    }
    const Sentences dispute = describeDispute(findings, subject);
    evidence.reasons.insert(evidence.reasons.begin(), dispute.begin(), dispute.end());
    evidence.group = scope.group;
    evidence.volume = volumeOf(log, scope, options.wholeHistory);
    evidence.core = coreFor(findings, scope);
    if (options.stepsOutward)
        evidence.core = steppedOutward(findings, evidence.core);
    if (options.period)
        evidence.core = within(evidence.core, log, *options.period);
    const CaseScope brushed = options.period ? within(scope, log, *options.period) : scope;
    const TextGroups texts = textGroupsOf(log, brushed);
    evidence.reviews = listReviews(findings, brushed, texts);
    evidence.sections = sectionsOn(findings, scope, brushed, texts);
    if (Section agreement = agreementOn(findings, bench.project().currentRuns(), scope);
        !agreement.sentences.empty())
        evidence.sections.push_back(std::move(agreement));
    return evidence;
}

} // namespace lockstep
