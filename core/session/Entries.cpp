#include "core/session/Entries.h"

#include "core/base/Error.h"
#include "core/base/Text.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "core/wording/Sections.h"
#include "core/wording/SubjectWords.h"

#include <cmath>

namespace lockstep {

std::vector<FrozenReview> frozen(const ReviewLog& log, std::span<const int> reviews)
{
    std::vector<FrozenReview> copies;
    copies.reserve(reviews.size());
    for (const int review : reviews) {
        const bool isRated = log.hasRatings() && !std::isnan(log.rating[review]);
        copies.push_back({log.reviewerIds[log.reviewer[review]], log.productIds[log.product[review]],
                          log.sellerIds[log.seller[review]],
                          isRated ? std::optional(log.rating[review]) : std::nullopt,
                          log.hasDates() ? std::optional(log.time[review]) : std::nullopt,
                          log.reviewId.empty() ? "" : log.reviewId[review]});
    }
    return copies;
}

std::vector<FrozenClue> frozenClues(const ReviewLog& log, const Ring& group, const std::string& id)
{
    std::vector<FrozenClue> copies;
    copies.reserve(group.clues.size());
    for (const Clue& clue : group.clues)
        copies.push_back({id, clue.key, clue.weight, clue.counts, gather(log.productIds, clue.products),
                          clue.answers, clue.isDecisive});
    return copies;
}

Decision::Entry entryOf(const FindingsIndex& findings, const Subject& subject)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return {topicOf(entity->kind), findings.log().id(*entity), findings.score(*entity),
                findings.rank(*entity)};
    if (const Shortlist* own = ownCaseIn(subject))
        return {Topic::Case, own->caseId};
    const RingIndex place = std::get<RingIndex>(subject);
    const Ring& group = place.in(findings.values());
    return {Topic::Ring, group.id, static_cast<float>(group.score), place.index + 1};
}

Decision::Entry withEvidence(const FindingsIndex& findings, const Subject& subject)
{
    const auto* entity = std::get_if<Entity>(&subject);
    Decision::Entry entry = entryOf(findings, subject);
    const CaseScope scope = scopeOf(findings, subject);
    const Shortlist* own = ownCaseIn(subject);
    std::vector<std::string> sentences = own != nullptr
                                             ? Sentences{own->title + ":", describeList(findings, *own)}
                                         : entity != nullptr ? reasonsFor(findings, *entity)
                                                             : describeGroup(findings.log(), *scope.group);
    for (const Section& section : sectionsOn(findings, scope))
        append(sentences, section.sentences);
    std::ranges::transform(sentences, sentences.begin(), printable);
    entry.evidence = join(sentences, "\n");
    entry.reviews = frozen(findings.log(), scope.suspect);
    if (own != nullptr)
        return entry;
    if (entity == nullptr) {
        entry.clues = frozenClues(findings.log(), *scope.group, entry.id);
        return entry;
    }
    for (const Involvement& part : findings.involvements(*entity)) {
        const Ring& ring = findings.values().rings[part.ring];
        append(entry.clues, frozenClues(findings.log(), ring, ring.id));
    }
    return entry;
}

Decision::Entry entryOfReview(const ReviewLog& log, int review)
{
    Decision::Entry entry{.topic = Topic::Review, .reviews = frozen(log, std::array{review})};
    const FrozenReview& own = entry.reviews.front();
    entry.id = (own.reviewId.empty() ? "" : own.reviewId + " ") + "by " + own.reviewer + " of " +
               own.product + (own.time && own.reviewId.empty() ? " at " + isoTime(*own.time) : "");
    entry.evidence = log.text.empty() ? "" : printable(log.text[review]);
    return entry;
}

void requireSensibleCount(int entries)
{
    if (entries == 0)
        throw InputError("Nothing is selected. Choose a seller, a reviewer or a ring first.");
    if (entries > longestShortlist)
        throw InputError("One decision takes at most " + withCommas(longestShortlist) + ", and " +
                         withCommas(entries) + " are chosen. Choose fewer.");
}

} // namespace lockstep
