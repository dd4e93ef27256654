#include "core/wording/SubjectWords.h"

#include "core/wording/DecisionWords.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"

namespace lockstep {
namespace {

std::string describeOutcome(const RingTrial& trial, const Ring& group, const std::string& tested)
{
    const std::string answer = !group.isRing() ? say("They do not pass the test as a ring.")
                               : 2 * trial.overlap >= trial.accounts
                                   ? say("They pass the test as a ring.")
                                   : say("Only some pass the test as a ring.");
    const std::string where = trial.known      ? mentionOf(*trial.known)
                              : group.isRing() ? say("a ring that the findings lack")
                                               : say("a group that has an innocent explanation");
    return say("{0} {1} of {2} are in {3}.", answer, trial.overlap, tested, where);
}

} // namespace

std::string nameOf(RingIndex place)
{
    return startingSentence(mentionOf(place));
}

std::string mentionOf(RingIndex place)
{
    const std::string number = std::to_string(place.index + 1);
    return place.isExplained ? say("pattern {0}", number) : say("ring {0}", number);
}

std::string nameOf(const Subject& subject, const ReviewLog& log)
{
    if (const auto* entity = std::get_if<Entity>(&subject))
        return startingSentence(singularOf(log, entity->kind)) + " " + log.nameOf(*entity);
    if (const auto* product = std::get_if<ProductIndex>(&subject))
        return say("Product {0}", log.productName(product->index));
    if (const auto* list = std::get_if<ShortlistPointer>(&subject))
        return (*list)->title;
    return subject == Subject() ? "" : nameOf(std::get<RingIndex>(subject));
}

std::string textGroupName(int number)
{
    return say("Text {0}",
               number <= 26 ? std::string(1, static_cast<char>('A' + number - 1)) : std::to_string(number));
}

Sentences describeProduct(const FindingsIndex& findings, ProductIndex product)
{
    const ReviewLog& log = findings.log();
    const std::span<const int> own = findings.reviewsOfProduct(product.index);
    std::map<int, std::vector<int>> byRing;
    for (const int review : own)
        if (const std::optional<int> ring = findings.ringOf(review))
            byRing[*ring].push_back(review);

    Sentences sentences;
    for (const auto& [index, reviews] : byRing) {
        const Ring& ring = findings.values().rings[index];
        sentences.push_back(say("{0} of {1} {2}. That is {3} of its {4}.",
                                nAccounts(countDistinct(log.reviewer, reviews)), mentionOf(RingIndex{index}),
                                deedOf(log, ring, reviews, say("it")), countOf(reviews),
                                nReviews(countOf(own))));
        if (ring.isCleared)
            sentences.back() += " " + say("That ring has been cleared.");
        else if (ring.polarity == Polarity::Attack)
            sentences.back() += " " + say("That makes it a target, not a culprit.");
        else if (ring.isBystander(log.product[reviews.front()]))
            sentences.back() += " " + whyBystander();
    }
    if (sentences.empty())
        sentences.push_back(say("It has {0}, and no ring wrote any.", nReviews(countOf(own))));
    const Entity seller = sellerOf(findings, product);
    sentences.push_back(
        say("Its seller is {0}, at rank {1}.", nameWithId(log, seller), findings.rank(seller)));
    return sentences;
}

std::string describeList(const FindingsIndex& findings, const Shortlist& list)
{
    const ReviewLog& log = findings.log();
    std::vector<std::string> parts;
    for (const Kind kind : allKinds) {
        const std::vector<int> entities = list.entities(log, kind);
        const auto flagged =
            std::ranges::count_if(entities, [&](int index) { return findings.isFlagged({kind, index}); });
        if (!entities.empty())
            parts.push_back(say("{0} ({1, plural, =0 {none} other {#}} flagged)",
                                kind == Kind::Seller ? nEntities(countOf(entities), log, kind)
                                                     : nAccounts(countOf(entities)),
                                flagged));
    }
    if (!list.rings.empty())
        parts.push_back(nRings(countOf(list.rings)));
    if (list.isCase() && !list.reviews.empty())
        parts.push_back(
            say("{0, plural, one {# single review} other {# single reviews}}", countOf(list.reviews)));
    std::string words = allOf(parts) + ".";
    if (parts.empty())
        words = list.isCase() ? say("It is empty. Go to a seller, an account, a review or a search's result, "
                                    "and add that to it.")
                : list.reviews.empty() ? say("Nothing is chosen.")
                                       : say("One review.");
    else if (!list.isCase() && !list.reviews.empty())
        words = say("{0} on {1}: {2}", nReviews(countOf(list.reviews)),
                    nProducts(countDistinct(log.product, list.reviews)), words);
    return list.unknownIds.empty()
               ? words
               : words + " " + say("The log does not have {0}.", anyOf(firstQuoted(list.unknownIds, 5)));
}

Sentences describeTrial(const FindingsIndex& findings, const Shortlist& list, const RingTrial& trial)
{
    Sentences sentences{describeList(findings, list)};
    if (const Teamwork::OwnCase* own = findings.teamwork().ownCase(list.caseId))
        sentences.insert(sentences.begin(), own->start->note.empty()
                                                ? say("Started by {0}.", signatureOf(*own->start))
                                                : say("Started by {0}, on the tip “{1}”.",
                                                      signatureOf(*own->start), own->start->note));
    if (list.nodes.empty())
        return sentences;
    const std::string tested =
        trial.areRepeatCustomers
            ? say("their {0, plural, one {# repeat customer} other {# repeat customers}}", trial.accounts)
            : say("these {0}", nAccounts(trial.accounts));
    if (list.isPick()) {
        if (list.reviews.empty())
            sentences.push_back(say("Press T to test them as a ring."));
    } else if (trial.accounts == 0) {
        sentences.push_back(say("Testing as a ring takes from 2 to {0} accounts.", longestShortlist));
    } else if (const Ring* group = trial.group(findings)) {
        sentences.push_back(describeOutcome(trial, *group, tested));
        if (!trial.known ||
            (list.reviews.empty() && !list.isCase())) // otherwise that group is not the one on show
            append(sentences, describeGroup(findings.log(), *group));
    } else {
        sentences.push_back(say(
            "They do not pass the test as a ring. Among {0}, no group acts together more than chance allows.",
            tested));
    }
    return sentences;
}

} // namespace lockstep
