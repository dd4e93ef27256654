#include "core/casework/Week.h"

#include "core/casework/Takedowns.h"

namespace lockstep {
namespace {

void addCases(const FindingsIndex& findings, Week& week)
{
    for (const ShortlistPointer& own : findings.ownCases())
        if (week.days.contains(dayOf(findings.teamwork().ownCase(own->caseId)->start->time)))
            week.newCases.emplace_back(own);
    std::vector<Subject> found;
    found.reserve(findings.values().rings.size());
    for (int ring = 0; ring < countOf(findings.values().rings); ++ring)
        found.emplace_back(RingIndex{ring});
    for (const int seller : findings.order(Kind::Seller))
        if (findings.isFlagged({Kind::Seller, seller}))
            found.emplace_back(Entity{Kind::Seller, seller});
    const std::vector<Batch>& batches = findings.dataset().source.appended;
    if (batches.empty() || !week.days.contains(dayOf(batches.back().time)))
        return;
    for (const Subject& subject : found)
        if (const Change change = changeOf(findings, subject); change != Change::None)
            (change == Change::New ? week.newCases : week.grownCases).push_back(subject);
}

void addOutput(const Journal& journal, Week& week)
{
    for (const int index : journal.inForce()) {
        const Decision& decision = journal[index];
        if (!week.days.contains(dayOf(decision.time)))
            continue;
        Week::Output& output = week.analysts[decision.analyst];
        if (decision.isVerdict())
            ++*std::array{&output.other, &output.abusive, &output.cleared, &output.needsMore}.at(
                static_cast<std::size_t>(decision.status));
        else
            ++(decision.action == Action::Confirm || decision.action == Action::Return ? output.reviewed
                                                                                       : output.other);
    }
}

/// By the clues that each verdict froze. A smear's target was never flagged.
void addOutcomes(const FindingsIndex& findings, Week& week)
{
    for (const Topic topic : {Topic::Seller, Topic::Ring}) {
        for (const auto& [id, verdict] : findings.standingVerdicts().on(topic)) {
            const Subject subject = subjectOf(findings, {topic, id});
            const auto* seller = std::get_if<Entity>(&subject);
            const auto* ring = std::get_if<RingIndex>(&subject);
            const Involvement* part = seller != nullptr ? findings.mainInvolvement(*seller) : nullptr;
            const Status status = verdict.decision->status;
            if (!week.days.contains(dayOf(verdict.decision->time)) || status == Status::NeedsMore ||
                (part != nullptr && !part->isBlamed()) || (ring != nullptr && ring->isExplained))
                continue;
            for (const char* key :
                 {clues::sameWindow, clues::sharedValue, clues::sameText, clues::selfDealing})
                if (std::ranges::count(verdict.entry->clues, key, &FrozenClue::key) > 0)
                    ++(status == Status::Abusive ? week.outcomes[key].abusive : week.outcomes[key].cleared);
        }
    }
}

void addBacklog(const Workbench& bench, Time now, Week& week)
{
    const FindingsIndex& findings = *bench.findingsIndex();
    const auto add = [&](const Subject& subject, std::optional<Time> since) {
        if (const Status status = statusOf(findings, subject);
            status != Status::Open && status != Status::NeedsMore)
            return;
        if (!since) {
            ++week.backlog.back();
            return;
        }
        const int age = std::max(dayOf(now) - dayOf(*since), 0);
        ++week.backlog.at(std::ranges::lower_bound(Week::ages, age) - Week::ages.begin());
        week.oldest = std::max(week.oldest.value_or(0), age);
    };
    const std::map<std::string, Time>& flagged = bench.project().firstFlagged;
    for (int index = 0; index < findings.log().count(Kind::Seller); ++index) {
        if (const Entity seller{Kind::Seller, index}; findings.isFlagged(seller)) {
            const auto first = flagged.find(findings.log().id(seller));
            add(seller, first != flagged.end() ? std::optional(first->second) : std::nullopt);
        }
    }
    for (const ShortlistPointer& own : findings.ownCases())
        add(own, findings.teamwork().ownCase(own->caseId)->start->time);
}

} // namespace

int Week::removed() const
{
    return std::transform_reduce(removedByDay.begin(), removedByDay.end(), 0, std::plus(),
                                 [](const auto& day) { return day.second; });
}

Week weekOf(const Workbench& bench, Time now, std::optional<int> since)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const Journal& journal = findings.journal();
    Week week{{std::min(since.value_or(dayOf(now) - 6), dayOf(now)), dayOf(now)}};
    addCases(findings, week);
    addOutput(journal, week);
    addOutcomes(findings, week);
    addBacklog(bench, now, week);
    for (const Takedown& takedown : takedownsOf(findings))
        if (takedown.confirmedBy && week.days.contains(dayOf(journal[takedown.decision].time)))
            ++week.removedByDay[dayOf(journal[takedown.decision].time)];
    for (const int review : restoredReviews(findings))
        week.restored +=
            week.days.contains(dayOf(findings.reviewVerdicts().at(review).decision->time)) ? 1 : 0;
    for (const Subject& subject : teamsCases(findings)) {
        const std::vector<const Decision*>& appeal = teamworkOn(findings, subject).appeal;
        week.awaitingReview += awaitsReview(findings, subject) ? 1 : 0;
        week.openAppeals += !appeal.empty() && appeal.back()->action == Action::Appeal ? 1 : 0;
    }
    for (const auto& entry : findings.teamwork().all())
        week.disputes += entry.second.disputed.empty() ? 0 : 1;
    return week;
}

} // namespace lockstep
