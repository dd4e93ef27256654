#include "core/casework/Teamwork.h"

namespace lockstep {
namespace {

/// What a decision answers, and how. Two that answer one question differently contradict each other.
struct Answer {
    Action question = Action::Verdict;
    std::string value;
};

std::vector<Answer> answersOf(const Decision& decision)
{
    switch (decision.action) {
    case Action::Verdict:
        return {{Action::Verdict, keyOf(decision.status)}};
    case Action::Allow:
        return {{Action::Verdict, keyOf(Status::Cleared)}, {Action::Allow, "yes"}};
    case Action::Disallow:
        return {{Action::Allow, "no"}};
    case Action::Uphold:
        return {{Action::Appeal, "upheld"}};
    case Action::Overturn:
        return {{Action::Appeal, "overturned"}, {Action::Verdict, keyOf(Status::Cleared)}};
    case Action::Assign:
    case Action::Rename:
        return {{decision.action, decision.detail}};
    default:
        return {};
    }
}

void update(Teamwork::Standing& standing, const Decision& decision)
{
    if (decision.isVerdict())
        standing.returned = nullptr;
    if (decision.isOfAppeal())
        standing.appeal.push_back(&decision);
    else if (decision.action == Action::Assign)
        standing.assignee = decision.detail;
    else if (decision.action == Action::Confirm)
        standing.confirmations.push_back(&decision);
    else if (decision.action == Action::Attach)
        standing.files.push_back(&decision);
    else if (decision.action == Action::Detach)
        std::erase_if(standing.files, [&](const Decision* file) { return file->id == decision.refers; });
    else if (decision.action == Action::Return)
        std::tie(standing.returned, standing.returnedTo) = std::pair(&decision, decision.detail);
}

} // namespace

const Decision* Teamwork::Standing::confirmationOf(const Verdict& verdict) const
{
    const auto found = std::ranges::find(confirmations, verdict.decision->id, &Decision::refers);
    return found == confirmations.end() ? nullptr : *found;
}

Teamwork::Teamwork(const Journal& journal)
{
    for (const int index : journal.inForce()) {
        const Decision& decision = journal[index];
        if (decision.action >= Action::StartCase && decision.action <= Action::Rename)
            editCase(decision);
        for (const Decision::Entry& entry : decision.entries) {
            Standing& standing = m_standings[{entry.topic, entry.id}];
            standing.entry = &entry;
            standing.lastNumber = journal.numberOf(index);
            // The members of a case that is returned wait for that case.
            if (decision.action != Action::Return || &entry == decision.entries.data())
                update(standing, decision);
        }
    }
    findDisputes(journal);
}

void Teamwork::editCase(const Decision& decision)
{
    if (decision.action == Action::StartCase)
        m_cases.push_back({&decision});
    const auto own = std::ranges::find(m_cases, decision.entries.front().id, &OwnCase::id);
    if (own == m_cases.end())
        return; // its start was undone
    if (!decision.detail.empty())
        own->title = decision.detail;
    for (const Decision::Entry& entry : std::span(decision.entries).subspan(1)) {
        if (decision.action == Action::Exclude)
            own->members.erase({entry.topic, entry.id});
        else
            own->members[{entry.topic, entry.id}] = &entry;
    }
}

void Teamwork::findDisputes(const Journal& journal)
{
    if (std::ranges::none_of(journal.order(), [&](int index) { return journal[index].origin.has_value(); }))
        return;
    std::map<std::pair<Named, Action>, std::vector<std::pair<int, std::string>>>
        unanswered; // by any later decision
    for (const int index : journal.inForce()) {
        for (const Answer& answer : answersOf(journal[index])) {
            for (const Decision::Entry& entry : journal[index].entries) {
                if (answer.question == Action::Appeal && entry.topic != Topic::Seller)
                    continue;
                auto& own = unanswered[{{entry.topic, entry.id}, answer.question}];
                std::erase_if(own,
                              [&](const auto& earlier) { return journal.cameAfter(index, earlier.first); });
                own.emplace_back(index, answer.value);
            }
        }
    }
    for (const auto& [question, answers] : unanswered) {
        if (std::ranges::count(answers, answers.front().second, &std::pair<int, std::string>::second) ==
            countOf(answers))
            continue;
        std::vector<int>& disputed = m_standings[question.first].disputed;
        for (const auto& answer : answers)
            if (std::ranges::count(disputed, answer.first) == 0)
                disputed.push_back(answer.first);
    }
}

const Teamwork::Standing& Teamwork::on(const Named& named) const
{
    static const Standing none;
    const auto found = m_standings.find(named);
    return found == m_standings.end() ? none : found->second;
}

const Teamwork::OwnCase* Teamwork::ownCase(const std::string& id) const
{
    const auto found = std::ranges::find(m_cases, id, &OwnCase::id);
    return found == m_cases.end() ? nullptr : &*found;
}

} // namespace lockstep
