#include "core/wording/DecisionWords.h"

#include "core/base/Text.h"
#include "core/wording/Phrases.h"

namespace lockstep {
namespace {

std::string namesIn(std::span<const Decision::Entry> entries, const ReviewLog& log)
{
    if (entries.size() == 1)
        return nameOf(Named{entries.front().topic, entries.front().id}, log);
    const auto entriesOn = [&](Topic topic) {
        return std::ranges::count(entries, topic, &Decision::Entry::topic);
    };
    std::vector<std::string> parts;
    if (const auto sellers = entriesOn(Topic::Seller); sellers > 0)
        parts.push_back(nEntities(sellers, log, Kind::Seller));
    if (const auto accounts = entriesOn(Topic::Reviewer); accounts > 0)
        parts.push_back(nAccounts(accounts));
    if (const auto rings = entriesOn(Topic::Ring); rings > 0)
        parts.push_back(nRings(rings));
    if (const auto reviews = entriesOn(Topic::Review); reviews > 0)
        parts.push_back(nReviews(reviews));
    return parts.empty() ? say("nothing") : allOf(parts);
}

/// For a decision whose first entry is a case or an appealing seller. The patterns take that, the others, the
/// detail and the day.
const char* leadingPatternOf(const Decision& decision)
{
    switch (decision.action) {
    case Action::StartCase:
        return decision.entries.size() > 1 ? translatable("started {0}, “{2}”, with {1}")
                                           : translatable("started {0}, “{2}”");
    case Action::Include:
        return translatable("added {1} to {0}");
    case Action::Exclude:
        return translatable("took {1} out of {0}");
    case Action::Rename:
        return translatable("named {0} “{2}”");
    case Action::Notify:
        return translatable("notified {0} on {3}");
    case Action::Appeal:
        return translatable("recorded the appeal of {0} on {3}");
    case Action::Uphold:
        return translatable("upheld the decision on {0} on {3}");
    case Action::Overturn:
        return translatable("overturned the decision on {0} on {3}, which restores {1}");
    default:
        return nullptr;
    }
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
    case Action::Assign:
        return decision.detail.empty() ? translatable("assigned {0} to nobody")
                                       : translatable("assigned {0} to {3}");
    case Action::Confirm:
        return translatable("confirmed the verdict on {0}");
    case Action::Return:
        return translatable("returned the verdict on {0} to {3}");
    case Action::Attach:
        return translatable("attached “{3}” to {0}");
    case Action::Detach:
        return translatable("took “{3}” off {0}");
    default:
        return verdicts.at(static_cast<std::size_t>(decision.status));
    }
}

std::string whatWasDone(const Decision& decision, const ReviewLog& log)
{
    if (decision.entries.empty())
        return say("nothing");
    const std::span entries(decision.entries);
    const std::string first = namesIn(entries.first(1), log);
    if (const char* pattern = leadingPatternOf(decision))
        return say(pattern, first, namesIn(entries.subspan(1), log), decision.detail,
                   dateInWords(decision.day));
    const std::string names = entries.front().topic == Topic::Case && entries.size() > 1
                                  ? say("{0} ({1})", first, namesIn(entries.subspan(1), log))
                                  : namesIn(entries, log);
    return say(patternOf(decision), names, decision.ring, decision.newRing, decision.detail);
}

} // namespace

std::string nameOf(const Named& named, const ReviewLog& log)
{
    constexpr std::array patterns{"", translatable("account {0}"), translatable("ring {0}"),
                                  translatable("review {0}"), translatable("case {0}")};
    const auto& [topic, id] = named;
    const Kind kind = topic == Topic::Seller ? Kind::Seller : Kind::Reviewer;
    const std::string_view name =
        topic <= Topic::Reviewer ? log.sides.valueOf(log.about(kind), SideColumn::Meaning::Name, id) : "";
    const std::string both = name.empty() ? id : say("{0} ({1})", shortened(name, 120), id);
    return topic == Topic::Seller ? singularOf(log, kind) + " " + both
                                  : say(patterns.at(static_cast<std::size_t>(topic)), both);
}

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
