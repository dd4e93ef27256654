#include "core/wording/MarketWords.h"

#include "core/wording/DateWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/SubjectWords.h"

namespace lockstep {

Sentences describeMarketSign(const ReviewLog& log, const MarketSign& sign)
{
    const std::string counts = say(
        "Of the {0} that praised {1}{2}, {3} also praised other {4} that seem to hire reviewers, where {5}.",
        nAccounts(sign.reviews),
        log.hasSellers ? say("its product {0}", log.productName(sign.product)) : say("it"),
        log.hasDates() ? " " + periodInWords(sign.firstDay, sign.lastDay) : "", sign.linked,
        pluralOf(log, Kind::Seller), byChance(sign.expected));
    if (sign.evidence < notableMarketSign)
        return {say("Nothing suggests that it hires from an open pool of reviewers."), counts};
    if (sign.linked > sign.expected + 1)
        return {counts,
                say("Hiring from an open pool looks like this, and so do customers who share a niche.")};
    return {say("Its praise came at a pace, and from accounts of a kind, that hired reviewers have. So does "
                "a promotion's."),
            counts};
}

std::string describeReturn(const FindingsIndex& findings, const Return& sign)
{
    const ReviewLog& log = findings.log();
    const std::vector<int> accounts = distinctValues(log.reviewer, sign.reviews);
    std::vector<int> rings;
    for (const int account : accounts)
        if (const Involvement* part = findings.mainInvolvement({Kind::Reviewer, account});
            part != nullptr && part->accuses())
            rings.push_back(part->ring);
    sortUnique(rings);
    const std::string where = rings.size() == 1 ? mentionOf(RingIndex{rings.front()}) : say("rings");
    const std::string known = sign.judged == countOf(accounts) ? say("were judged abusive")
                              : sign.judged == 0 ? say("are in {0}", where)
                                                 : say("are in {0} or were judged abusive", where);
    return say("{0} that {1} have returned to praise it{2}, where {3}.", nAccounts(countOf(accounts)), known,
               whenInWords(log, sign.reviews), byChance(sign.expected));
}

} // namespace lockstep
