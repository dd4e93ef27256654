#include "core/casework/Pseudonyms.h"

#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

/// Numbered in the order in which they first stand in `order`.
void rename(std::vector<std::string>& ids, std::span<const int> order, std::string_view stem)
{
    ids.assign(ids.size(), {});
    for (int number = 0; const int index : order)
        if (ids[index].empty())
            ids[index] = std::format("anon-{}{}", stem, ++number);
}

bool isHarmless(std::string_view value)
{
    return value.empty() || value == "yes" || value == "no";
}

/// Whether an id may start or end here. Scripts without spaces have a boundary at every letter.
bool isBoundary(std::string_view text, std::size_t at)
{
    const auto isWordy = [&](std::size_t place) {
        return std::isalnum(static_cast<unsigned char>(text[place])) != 0;
    };
    return at == 0 || at == text.size() || !isWordy(at - 1) || !isWordy(at);
}

} // namespace

Pseudonyms::Pseudonyms(Workbench bench) : m_real(std::move(bench))
{
    const FindingsIndex& findings = m_real.requireFindingsIndex();
    auto log = std::make_shared<ReviewLog>(m_real.log());
    rename(log->sellerIds, findings.order(Kind::Seller), log->hasSellers ? "s" : "p");
    rename(log->reviewerIds, findings.order(Kind::Reviewer), "r");
    rename(log->productIds, log->hasSellers ? log->product : findings.order(Kind::Seller), "p");
    log->reviewId.clear();
    for (KeptColumn& extra : log->keptColumns) {
        const std::vector<std::string> real = extra.values;
        rename(extra.values, extra.codes, "v");
        for (int value = 0; value < countOf(real); ++value)
            if (isHarmless(real[value]))
                extra.values[value] = real[value];
    }
    m_withheld.assign(m_real.log().reviewId.begin(), m_real.log().reviewId.end());
    for (const KeptColumn& extra : m_real.log().keptColumns)
        m_withheld.insert(m_withheld.end(), extra.values.begin(), extra.values.end());
    std::erase_if(m_withheld, isHarmless);
    sortUnique(m_withheld);
    auto dataset = std::make_shared<Dataset>(findings.dataset());
    dataset->log = std::move(log);
    dataset->source.name = "(name withheld)";
    for (Batch& batch : dataset->source.appended)
        batch.name = dataset->source.name;
    for (const char* telling : {"catalogue", "query"})
        dataset->source.settings.erase(telling);
    dataset->previous = nullptr; // it knows the real ids
    m_disguised = m_real.retold(std::move(dataset));
}

const std::string* Pseudonyms::pseudonymOf(std::string_view id) const
{
    static const std::string withheld = "[withheld]";
    // A number may as well be a count or a date, and its pseudonym would then give an id away.
    const auto shown = [&](const std::string& pseudonym) { return parseNumber(id) ? &withheld : &pseudonym; };
    for (const Kind kind : allKinds)
        if (const std::optional<Entity> entity = m_real.log().find(kind, id))
            return shown(m_disguised.log().id(*entity));
    if (const std::optional<int> product = m_real.log().findProduct(id))
        return shown(m_disguised.log().productIds[*product]);
    return std::ranges::binary_search(m_withheld, id) ? &withheld : nullptr;
}

std::string Pseudonyms::disguise(std::string_view note) const
{
    constexpr std::size_t longestId = 200;
    std::string result;
    for (std::size_t start = 0; start < note.size();) {
        const std::string* pseudonym = nullptr;
        std::size_t end = isBoundary(note, start) ? std::min(note.size(), start + longestId) : start;
        for (; end > start && pseudonym == nullptr; --end)
            pseudonym = isBoundary(note, end) ? pseudonymOf(note.substr(start, end - start)) : nullptr;
        result += pseudonym != nullptr ? *pseudonym : note.substr(start, 1);
        start = pseudonym != nullptr ? end + 1 : start + 1;
    }
    return result;
}

} // namespace lockstep
