#include "app/window/state/Selection.h"

namespace lockstep {
namespace {

constexpr int mostRemembered = 200;

bool isPickedInQueue(const Subject& subject)
{
    const auto* list = std::get_if<ShortlistPointer>(&subject);
    return list != nullptr && (*list)->isPick();
}

} // namespace

void Selection::select(const Subject& subject)
{
    m_isChosen = true;
    if (subject == now().subject || subject == Subject())
        return;
    // Each row that joins a pick would otherwise be a step back.
    m_places.resize(isPickedInQueue(subject) && isPickedInQueue(now().subject) ? m_index : m_index + 1);
    if (countOf(m_places) == mostRemembered)
        m_places.erase(m_places.begin());
    m_index = countOf(m_places);
    m_places.push_back({subject});
    emit changed();
}

void Selection::brush(std::optional<Period> period)
{
    m_isChosen = true;
    if (std::exchange(m_places[m_index].period, period) != period)
        emit changed();
}

void Selection::mark(std::vector<int> accounts)
{
    sortUnique(accounts);
    if (accounts.empty())
        read({});
    if (accounts == marked())
        return;
    m_isChosen = true;
    m_places[m_index].marked = std::move(accounts);
    emit marksChanged();
}

void Selection::read(std::optional<int> review)
{
    if (std::exchange(m_places[m_index].review, review) != review)
        emit reviewChanged();
}

void Selection::toggleMark(int account)
{
    std::vector<int> accounts = marked();
    if (std::erase(accounts, account) == 0)
        accounts.push_back(account);
    mark(std::move(accounts));
}

void Selection::goBack()
{
    if (canGoBack()) {
        --m_index;
        emit changed();
    }
}

void Selection::goForward()
{
    if (canGoForward()) {
        ++m_index;
        emit changed();
    }
}

void Selection::start(std::shared_ptr<const FindingsIndex> findings, const Subject& subject,
                      std::optional<Period> period)
{
    m_findingsIndex = std::move(findings);
    m_isChosen = subject != Subject();
    m_places = {m_isChosen ? Place{subject, period} : Place{}};
    m_index = 0;
    if (!m_isChosen && m_findingsIndex)
        m_places.front().subject = Entity{Kind::Seller, m_findingsIndex->order(Kind::Seller).front()};
}

void Selection::follow(std::shared_ptr<const FindingsIndex> findings)
{
    std::vector<Place> kept;
    int index = 0;
    for (int place = 0; m_isChosen && m_findingsIndex && findings && place < countOf(m_places); ++place) {
        Place moved = m_places[place];
        moved.subject = carriedOver(moved.subject, *m_findingsIndex, *findings);
        if (moved.subject != Subject())
            kept.push_back(std::move(moved));
        if (place == m_index)
            index = std::max(countOf(kept) - 1, 0);
    }
    if (kept.empty()) {
        start(std::move(findings), {}, {});
        return;
    }
    m_places = std::move(kept);
    m_index = index;
    m_findingsIndex = std::move(findings);
}

} // namespace lockstep
