#include "core/wording/ReportWords.h"

#include "core/base/Text.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {

Sentences describeMethod(const Findings& findings)
{
    Sentences paragraphs{
        say("Several detectors propose accounts that may work together. Each proposal is held to one test: "
            "did the same accounts praise, or attack, the same products at the same times far more often "
            "than chance allows? Chance knows how much each account reviewed, and learns from the products' "
            "other reviewers which products belong together and how soon one review follows another. So a "
            "launch, a sale or a fan club counts for nothing, however busy. Reviews of one seller in one "
            "sitting or order count once. The cost of searching so many accounts and dates is taken off the "
            "evidence, and a ring must stand clear of what chance reaches in this log."),
        say("Accounts are held to the same standard if they share a device, an address or another trace, or "
            "a text, and crowd on a few "
            "sellers; so is one that wrote much of a seller's praise and little else. What many share "
            "without crowding, such as a kiosk or a "
            "stock phrase, counts for nothing, and a text needs a second sign, such as its timing."),
        say("Groups that look like people of one taste, regulars, testers, a household, twin listings, fans "
            "who quote a line or a "
            "warning by honest users are set aside. The rest are rings. A flag goes to a ring's accounts and "
            "to the sellers that it praises, never to those that it attacks. Scores order the queue: they "
            "follow the rings' evidence, then known "
            "accounts that return or share the seller's own traces, then signs of hiring from an open pool, "
            "and any labels that were learnt "
            "from.")};
    if (!findings.tail)
        paragraphs.push_back(say("These findings are older than that test: their chance knew no tastes, and "
                                 "counted every review. Analyse the project again before you act on them."));
    return paragraphs;
}

Sentences describeLimits(const ReviewLog& log)
{
    Sentences paragraphs{
        say("The log shows that accounts acted together. It does not show who paid, or that a seller knew: a "
            "rival can buy praise to get a seller banned, and a ring may praise strangers as camouflage. A "
            "ring can include an honest account that happened to be there. Accounts that each write one "
            "review and share nothing, and rings that act very slowly, are mostly missed, so the lack of a "
            "flag clears nobody. "
            "The detectors read the same reviews, and some learn from any labels, so their agreement is not "
            "independent confirmation.")};
    if (!log.hasDates())
        paragraphs.push_back(
            say("This log has no dates, so shared taste can look like a ring, and all evidence is weaker."));
    return paragraphs;
}

std::string describeStanding(const FindingsIndex& findings, Entity entity)
{
    return say("{0} It has rank {1} of {2}, with a score of {3} out of 100.",
               findings.isFlagged(entity) ? say("It is flagged.") : say("It is not flagged."),
               findings.rank(entity),
               nEntities(findings.log().count(entity.kind), findings.log(), entity.kind),
               decimal(findings.score(entity), 0));
}

std::string briefReason(const FindingsIndex& findings, Entity seller)
{
    if (!findings.isFlagged(seller))
        return say("not flagged");
    const Involvement& part = *findings.mainInvolvement(seller);
    return say("{0} wrote {1} of its {2}", mentionOf(RingIndex{part.ring}), countOf(part.reviews),
               nReviews(countOf(findings.reviewsOf(seller))));
}

std::string describeLastingId(const Ring& group)
{
    return say("Its number may change; its lasting id is {0}.", group.id);
}

std::string describeVerdict(const Decision& decision)
{
    return say("{0}. Decided by {1}.", nameOf(decision.status), signatureOf(decision));
}

std::string describeFrozenStanding(const Decision::Entry& entry, bool areReviewsTheSame)
{
    return say("It had rank {0} and score {1}, with {2, plural, one {# suspect review} other {# suspect "
               "reviews}}. {3}",
               entry.rank, decimal(entry.score, 0), countOf(entry.reviews),
               areReviewsTheSame ? say("They are still the same.") : say("They have changed since."));
}

std::string quoteFrozenWords(const Decision::Entry& entry, bool areWithheld)
{
    return areWithheld ? say("The words of that time may name real ids, and are left out.")
                       : say("It read: {0}", join(split(entry.evidence, '\n'), " "));
}

std::string describeRunsFindings(const Run& run, const std::string& ending)
{
    return say("These are the run's own scores and the rings that grow from its proposals, without any "
               "analyst's decision. It took {0} s on {1} ({2}). {3}",
               decimal(run.summary.seconds, 1), run.device, ending,
               run.testAuc ? say("Its AUC on held-out labels is {0}, where 0.5 is chance and 1 is perfect.",
                                 decimal(*run.testAuc, 3))
                           : say("There are no held-out labels to measure it on."));
}

} // namespace lockstep
