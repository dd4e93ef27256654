#include "core/wording/DecisionWords.h"

#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

std::string namesIn(const Decision& decision, const ReviewLog& log)
{
    const Decision::Entry& first = decision.entries.front();
    if (decision.entries.size() == 1 && first.topic == Topic::Ring)
        return say("ring {0}", first.id);
    if (decision.entries.size() == 1)
        return first.topic == Topic::Seller ? singularOf(log, Kind::Seller) + " " + first.id
                                            : say("account {0}", first.id);

    const auto entriesOn = [&](Topic topic) {
        return std::ranges::count(decision.entries, topic, &Decision::Entry::topic);
    };
    std::vector<std::string> parts;
    if (const auto sellers = entriesOn(Topic::Seller); sellers > 0)
        parts.push_back(nEntities(sellers, log, Kind::Seller));
    if (const auto accounts = entriesOn(Topic::Reviewer); accounts > 0)
        parts.push_back(nAccounts(accounts));
    if (const auto rings = entriesOn(Topic::Ring); rings > 0)
        parts.push_back(nRings(rings));
    return allOf(parts);
}

const char* patternOf(const Decision& decision)
{
    constexpr std::array verdicts{translatable("reopened {0}"), translatable("marked {0} as abusive"),
                                  translatable("cleared {0}"), translatable("marked {0} as needing more")};
    switch (decision.action) {
    case Action::Remove:
        return translatable("removed {0} from ring {1}");
    case Action::Split:
        return translatable("split {0} off ring {1}, as ring {2}");
    case Action::Merge:
        return translatable("merged {0} into ring {1}");
    case Action::Keep:
        return translatable("kept a tested group as {0}");
    case Action::Note:
        return translatable("added a note on {0}");
    case Action::Allow:
        return translatable("put {0} on the allow-list");
    case Action::Disallow:
        return translatable("took {0} off the allow-list");
    default:
        return verdicts.at(static_cast<std::size_t>(decision.status));
    }
}

std::string whatWasDone(const Decision& decision, const ReviewLog& log)
{
    if (decision.entries.empty())
        return say("nothing");
    return say(patternOf(decision), namesIn(decision, log), decision.ring, decision.newRing);
}

} // namespace

std::string nameOf(Status status)
{
    return startingSentence(mentionOf(status));
}

std::string mentionOf(Status status)
{
    constexpr std::array names{translatable("open"), translatable("abusive"), translatable("cleared"),
                               translatable("needs more")};
    return say(names.at(static_cast<std::size_t>(status)));
}

std::string describeDecision(const Journal& journal, int index, const ReviewLog& log)
{
    const Decision& decision = journal[index];
    if (decision.reverses < 0)
        return startingSentence(whatWasDone(decision, log));
    const std::string deed = whatWasDone(journal[decision.reverses], log);
    return decision.action == Action::Undo ? say("Undid: {0}", deed) : say("Redid: {0}", deed);
}

std::string describeReopening(const Reopening& reopening)
{
    const std::string day = dateInWords(dayOf(reopening.decided));
    return reopening.reviews > 0
               ? say("It was cleared on {0}, and is open again because rings wrote {1} that have been added "
                     "since.",
                     day, nReviews(reopening.reviews))
               : say("The verdict of {0} no longer stands: it was about products that now belong to others.",
                     day);
}

std::string describeUnseen(const Journal& journal, int index, const ReviewLog& log)
{
    const Decision& decision = journal[index];
    const std::string news = say("{0} decided on this meanwhile, on {1}. {2}.", decision.analyst,
                                 timeInWords(decision.time), describeDecision(journal, index, log));
    return decision.note.empty() ? news : say("{0} The note reads: {1}", news, decision.note);
}

std::string describeNews(const Journal& journal, int index, const ReviewLog& log)
{
    return say("{0} (by {1}).", describeDecision(journal, index, log), journal[index].analyst);
}

std::string signatureOf(const Decision& decision)
{
    return decision.analyst + ", " + timeInWords(decision.time);
}

std::string signedNoteOf(const Decision& decision)
{
    return say("Note by {0}: {1}", signatureOf(decision), decision.note);
}

} // namespace lockstep
