#include "core/wording/TeamWords.h"

#include "core/base/Text.h"
#include "core/casework/Takedowns.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

std::string stageOf(const Decision& step)
{
    constexpr std::array stages{translatable("notified"), translatable("appealed"), translatable("upheld"),
                                translatable("overturned")};
    return say(stages.at(static_cast<int>(step.action) - static_cast<int>(Action::Notify)));
}

/// A verdict on a seller or a ring reaches further than the reviews that are on show.
Sentences describeRemoval(const FindingsIndex& findings, const Verdict* verdict)
{
    if (verdict == nullptr || verdict->decision->status != Status::Abusive)
        return {};
    const auto removed = std::ranges::count(takedownsOf(findings), verdict->index, &Takedown::decision);
    return removed > 0 ? Sentences{say("It removes {0}.", nReviews(static_cast<int>(removed)))} : Sentences();
}

Sentences describeAppealsWonIn(const FindingsIndex& findings, const Shortlist& ownCase)
{
    Sentences sentences;
    for (const int index : ownCase.entities(findings.log(), Kind::Seller)) {
        const Entity seller{Kind::Seller, index};
        if (const Verdict* verdict = findings.verdictOn(seller);
            verdict != nullptr && verdict->decision->action == Action::Overturn)
            sentences.push_back(say("{0} won its appeal on {1}, and its reviews are restored.",
                                    findings.log().nameOf(seller), dateInWords(verdict->decision->day)));
    }
    return sentences;
}

} // namespace

Sentences describeTeamwork(const FindingsIndex& findings, const Subject& subject)
{
    const Teamwork::Standing& standing = teamworkOn(findings, subject);
    const Verdict* verdict = verdictOf(findings, subject);
    Sentences sentences = describeRemoval(findings, verdict);
    if (const Shortlist* own = ownCaseIn(subject))
        append(sentences, describeAppealsWonIn(findings, *own));
    if (!standing.assignee.empty())
        sentences.push_back(say("Assigned to {0}.", standing.assignee));
    if (standing.returned != nullptr)
        sentences.push_back(
            say("Returned to {0} by {1}.", standing.returnedTo, signatureOf(*standing.returned)));
    else if (awaitsReview(findings, subject))
        sentences.push_back(say("Waiting for review."));
    else if (const Decision* confirmation = verdict != nullptr ? standing.confirmationOf(*verdict) : nullptr)
        sentences.push_back(say("Confirmed by {0}.", signatureOf(*confirmation)));
    std::vector<std::string> steps;
    steps.reserve(standing.appeal.size());
    for (const Decision* step : standing.appeal)
        steps.push_back(say("{0} on {1}", stageOf(*step), dateInWords(step->day)));
    if (!steps.empty())
        sentences.push_back(startingSentence(allOf(steps)) + ".");
    return sentences;
}

std::string briefTeamwork(const FindingsIndex& findings, const Subject& subject)
{
    const Teamwork::Standing& standing = teamworkOn(findings, subject);
    if (!standing.disputed.empty())
        return say("Conflict");
    if (standing.returned != nullptr)
        return say("Returned");
    return standing.appeal.empty() ? "" : startingSentence(stageOf(*standing.appeal.back()));
}

std::string describeDispute(const Journal& journal, const Teamwork::Standing& standing, const ReviewLog& log)
{
    Sentences sides;
    for (const int index : standing.disputed)
        sides.push_back(say("{0}: {1}.", signatureOf(journal[index]), describeDecision(journal, index, log)));
    return join(sides, " ");
}

Sentences describeDispute(const FindingsIndex& findings, const Subject& subject)
{
    const Teamwork::Standing& standing = teamworkOn(findings, subject);
    if (standing.disputed.empty())
        return {};
    return {say("Copies of the project disagree on it."),
            describeDispute(findings.journal(), standing, findings.log()),
            say("Decide again to settle that.")};
}

Sentences describeMerge(int decisions, int runs, int conflicts, std::span<const std::string> missingFiles)
{
    Sentences sentences{say("Added {0, plural, =0 {no decisions} one {# decision} other {# decisions}}"
                            "{1, plural, =0 {} one { and # run} other { and # runs}}.",
                            decisions, runs)};
    if (conflicts > 0)
        sentences.push_back(say("{0, plural, one {# conflict waits} other {# conflicts wait}} for someone to "
                                "decide again. Where verdicts disagree, none stands until then.",
                                conflicts));
    if (!missingFiles.empty())
        sentences.push_back(say("The reviews of {0} are only in the other copy. Add them here too, so that "
                                "the verdicts on them apply.",
                                allOf(firstQuoted(missingFiles, 5))));
    return sentences;
}

std::string nameOfEvidence(const std::string& key)
{
    static const std::map<std::string, const char*> names{{clues::sameWindow, translatable("Timing")},
                                                          {clues::sharedValue, translatable("Shared traces")},
                                                          {clues::sameText, translatable("Scripts")},
                                                          {clues::selfDealing, translatable("Self-dealing")}};
    return say(names.at(key));
}

std::string nameOfAge(int place)
{
    if (place >= countOf(Week::ages))
        return place == countOf(Week::ages) ? say("Over {0} days", Week::ages.back()) : say("Not recorded");
    return say("{0} to {1} days", place == 0 ? 0 : Week::ages.at(place - 1) + 1, Week::ages.at(place));
}

std::vector<std::pair<int, std::string>> headlinesOf(const Week& week)
{
    int decisions = 0;
    for (const auto& analyst : week.analysts)
        decisions += analyst.second.total();
    std::vector<std::pair<int, std::string>> lines;
    for (const auto& [count, pattern] :
         {std::pair{countOf(week.newCases), translatable("{0, plural, one {new case} other {new cases}}")},
          {countOf(week.grownCases), translatable("{0, plural, one {grown case} other {grown cases}}")},
          {decisions, translatable("{0, plural, one {decision} other {decisions}}")},
          {week.removed(), translatable("{0, plural, one {review removed} other {reviews removed}}")},
          {week.restored, translatable("{0, plural, one {review restored} other {reviews restored}}")},
          {week.backlogSize(), translatable("in the backlog")},
          {week.awaitingReview, translatable("waiting for review")},
          {week.openAppeals, translatable("{0, plural, one {open appeal} other {open appeals}}")},
          {week.disputes, translatable("{0, plural, one {conflict} other {conflicts}}")}})
        lines.emplace_back(count, say(pattern, count));
    return lines;
}

} // namespace lockstep
