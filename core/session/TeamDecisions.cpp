#include "core/session/TeamDecisions.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/casework/Takedowns.h"
#include "core/io/sheets/FileBytes.h"
#include "core/session/Decisions.h"
#include "core/session/Entries.h"

#include <format>
#include <ostream>
#include <random>

namespace lockstep {
namespace {

std::string asTitle(const std::string& text)
{
    constexpr std::size_t longest = 200;
    const std::string title(trimmed(printable(text)));
    if (title.empty() || title.size() > longest)
        throw InputError(std::format("A case takes a title of up to {} bytes.", longest));
    return title;
}

std::vector<Decision::Entry> entriesOf(const FindingsIndex& findings, const Shortlist& members)
{
    requireSensibleCount(1 + countOf(members.nodes) + countOf(members.reviews));
    std::vector<Decision::Entry> entries;
    entries.reserve(members.nodes.size() + members.reviews.size());
    for (const int node : members.nodes)
        entries.push_back(entryOf(findings, findings.log().entityOf(node)));
    for (const int review : members.reviews)
        entries.push_back(entryOfReview(findings.log(), review));
    return entries;
}

Decision::Entry onlyEntryOf(const FindingsIndex& findings, const Subject& subject)
{
    if (namedAs(findings, subject).value_or(Named{Topic::Review, ""}).first == Topic::Review)
        throw InputError(
            "That takes one seller, account, ring or case. Choose one, or make this list a case first.");
    return entryOf(findings, judgedIn(findings, subject).front());
}

} // namespace

Decision startingCase(const Workbench& bench, const std::string& title, const Shortlist& members)
{
    // It is drawn at random, so that cases of copies which are merged later stay apart.
    Decision decision{.action = Action::StartCase,
                      .entries = {{Topic::Case, std::format("C-{:08X}", std::random_device()())}},
                      .detail = asTitle(title)};
    append(decision.entries, entriesOf(bench.requireFindingsIndex(), members));
    return decision;
}

Decision including(const Workbench& bench, const Shortlist& ownCase, const Shortlist& members,
                   bool areIncluded)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    const Teamwork::OwnCase* own = findings.teamwork().ownCase(ownCase.caseId);
    if (own == nullptr)
        throw InputError("That case is gone: its start was undone.");
    Decision decision{.action = areIncluded ? Action::Include : Action::Exclude,
                      .entries = {{Topic::Case, ownCase.caseId}}};
    append(decision.entries, filtered(entriesOf(findings, members), [&](const Decision::Entry& entry) {
               return own->members.contains({entry.topic, entry.id}) != areIncluded;
           }));
    if (decision.entries.size() == 1)
        throw InputError(areIncluded ? "The case has all of these already." : "The case has none of these.");
    if (areIncluded)
        requireSensibleCount(countOf(own->members) + countOf(decision.entries));
    return decision;
}

Decision renaming(const Shortlist& ownCase, const std::string& title)
{
    return {.action = Action::Rename, .entries = {{Topic::Case, ownCase.caseId}}, .detail = asTitle(title)};
}

Decision assigning(const Workbench& bench, const Subject& subject, const std::string& analyst)
{
    Decision decision = noting(bench, subject);
    decision.action = Action::Assign;
    decision.detail = trimmed(analyst);
    return decision;
}

Decision reviewing(const Workbench& bench, const Subject& subject, bool isConfirmed,
                   const std::string& analyst)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    Decision decision{.action = isConfirmed ? Action::Confirm : Action::Return,
                      .entries = {onlyEntryOf(findings, subject)}};
    const Verdict* verdict = verdictOf(findings, subject);
    if (verdict == nullptr || verdict->decision->action != Action::Verdict)
        throw InputError("It has no verdict to review.");
    if (folded(verdict->decision->analyst) == folded(analyst))
        throw InputError("This verdict is your own. It takes a second analyst to confirm or return it.");
    decision.refers = verdict->decision->id;
    decision.detail = isConfirmed ? "" : verdict->decision->analyst;
    if (ownCaseIn(subject) != nullptr)
        for (const Decision::Entry& member : std::span(verdict->decision->entries).subspan(1))
            decision.entries.push_back({member.topic, member.id, member.score, member.rank});
    return decision;
}

std::string obstacleToAppeal(const FindingsIndex& findings, const Subject& seller, Action stage)
{
    const auto* entity = std::get_if<Entity>(&seller);
    if (entity == nullptr || entity->kind != Kind::Seller)
        return "Only a seller is notified, or appeals.";
    const Teamwork::Standing& standing = teamworkOn(findings, seller);
    const bool isCharged =
        findings.status(*entity) == Status::Abusive ||
        std::ranges::any_of(chargesAgainst(findings, entity->index),
                            [](const Takedown& one) { return one.confirmedBy.has_value(); });
    if (!isCharged && (stage != Action::Overturn || standing.disputed.empty()))
        return "Nothing is decided against this seller. That takes the verdict “abusive” on it, or on some "
               "of its reviews' accounts.";
    const bool hasAppealed = std::ranges::count(standing.appeal, Action::Appeal, &Decision::action) > 0;
    return stage >= Action::Uphold && !hasAppealed ? "This seller has not appealed. Record the appeal first."
                                                   : "";
}

Decision appealing(const Workbench& bench, const Subject& seller, Action stage, int day)
{
    const FindingsIndex& findings = bench.requireFindingsIndex();
    if (const std::string obstacle = obstacleToAppeal(findings, seller, stage); !obstacle.empty())
        throw InputError(obstacle);
    if (stage != Action::Overturn)
        return {.action = stage, .entries = {entryOf(findings, seller)}, .day = day};
    Decision decision{
        .action = stage, .status = Status::Cleared, .entries = {withEvidence(findings, seller)}, .day = day};
    for (const Takedown& takedown : chargesAgainst(findings, std::get<Entity>(seller).index))
        if (takedown.confirmedBy)
            decision.entries.push_back(entryOfReview(bench.log(), takedown.review));
    return decision;
}

Decision attaching(const Workbench& bench, const Subject& subject, const std::filesystem::path& file)
{
    Decision decision{.action = Action::Attach,
                      .entries = {onlyEntryOf(bench.requireFindingsIndex(), subject)},
                      .detail = printable(fileNameOf(file))};
    requireReadableFile(file);
    if (!is_regular_file(file) || file_size(file) > mostAttachedBytes)
        throw InputError(std::format(
            "{} cannot be attached: that takes a file of at most {} MB. Put a link to it in a note instead.",
            inQuotes(decision.detail), mostAttachedBytes / 1'000'000));
    append(decision.file, bytesOf(file));
    return decision;
}

Decision detaching(const Decision& attachment)
{
    return {.action = Action::Detach,
            .entries = attachment.entries,
            .detail = attachment.detail,
            .refers = attachment.id};
}

void saveAttachment(const Decision& attachment, const std::filesystem::path& path)
{
    using std::filesystem::perms;
    PendingFile file(path);
    file.write(
        [&](std::ostream& out) { out << std::string(attachment.file.begin(), attachment.file.end()); });
    permissions(file.path(), perms::owner_exec | perms::group_exec | perms::others_exec,
                std::filesystem::perm_options::remove);
    file.commit();
}

} // namespace lockstep
