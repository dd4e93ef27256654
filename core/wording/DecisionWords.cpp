#include "core/wording/DecisionWords.h"

#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

std::string namesIn(const Decision& decision, const ReviewLog& log, bool withIds)
{
    const Decision::Entry& first = decision.entries.front();
    if (decision.entries.size() == 1 && first.topic == Topic::Ring)
        return say("ring {0}", first.id);
    if (decision.entries.size() == 1 && withIds)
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

std::string whatWasDone(const Decision& decision, const ReviewLog& log, bool withIds)
{
    if (decision.entries.empty())
        return say("nothing");
    return say(patternOf(decision), namesIn(decision, log, withIds), decision.ring, decision.newRing);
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

std::string describeDecision(const Journal& journal, int index, const ReviewLog& log, bool withIds)
{
    const Decision& decision = journal[index];
    if (decision.reverses < 0)
        return startingSentence(whatWasDone(decision, log, withIds));
    const std::string deed = whatWasDone(journal[decision.reverses], log, withIds);
    return decision.action == Action::Undo ? say("Undid: {0}", deed) : say("Redid: {0}", deed);
}

std::string signatureOf(const Decision& decision)
{
    return decision.analyst + ", " + timeInWords(decision.time);
}

} // namespace lockstep
