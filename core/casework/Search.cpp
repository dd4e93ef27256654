#include "core/casework/Search.h"

#include "core/base/Parallel.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/log/TextSketch.h"

namespace lockstep {
namespace {

std::string spellingOf(Trace trace, std::string_view value)
{
    const std::string canonical = trace == Trace::None ? "" : canonicalTrace(trace, value);
    return folded(canonical.empty() ? value : canonical);
}

FoldedTexts spellingsOf(std::span<const std::string> values, Trace trace = Trace::None)
{
    return {countOf(values), [&](int index) { return spellingOf(trace, values[index]); }};
}

std::string_view unquoted(std::string_view phrase)
{
    phrase = trimmed(phrase);
    for (const auto& [opening, closing] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"“", "”"}})
        if (phrase.size() > opening.size() + closing.size() && phrase.starts_with(opening) &&
            phrase.ends_with(closing))
            return phrase.substr(opening.size(), phrase.size() - opening.size() - closing.size());
    return phrase;
}

} // namespace

/// Gathers what the fields match.
class Search::Hits {
public:
    explicit Hits(const ReviewLog& log) : m_log(log), m_hasReview(log.size()), m_hasNode(log.nodeCount()) {}

    /// What is said of a product or a seller leads to the seller, and all else to the accounts. A seller's
    /// own trace says nothing of its reviews.
    void add(const Field& field, std::span<const int> places)
    {
        if (places.empty())
            return;
        std::vector<bool> isWanted(
            field.kept != nullptr ? field.kept->values.size()
                                  : std::max<std::size_t>(m_log.size(), m_log.idsAbout(field.about).size()));
        for (const int place : places)
            isWanted[field.owners.empty() ? place : field.owners[place]] = true;
        const bool isOfSellers = field.about == About::Sellers || field.about == About::Products;
        const Kind kind = isOfSellers ? Kind::Seller : Kind::Reviewer;
        for (int review = 0; review < m_log.size(); ++review) {
            if (isWanted[field.kept != nullptr ? field.kept->codes[review]
                                               : m_log.indexAbout(field.about, review)]) {
                m_hasReview[review] = m_hasReview[review] || !isOfSellers || field.trace == Trace::None;
                m_hasNode[m_log.nodeOf({kind, m_log.column(kind)[review]})] = true;
            }
        }
    }

    Shortlist list(std::string title) const
    {
        const auto marked = [](const std::vector<bool>& marks) {
            return filtered(indicesUpTo(countOf(marks)), [&](int index) { return marks[index]; });
        };
        return {.title = std::move(title), .nodes = marked(m_hasNode), .reviews = marked(m_hasReview)};
    }

private:
    const ReviewLog& m_log;
    std::vector<bool> m_hasReview;
    std::vector<bool> m_hasNode;
};

const std::vector<Search::Field>& Search::fields() const
{
    std::call_once(m_once, [this] {
        using enum Field::Use;
        m_fields.push_back({.name = Pivot::text, .use = Text, .values = spellingsOf(log().text)});
        m_fields.push_back({.name = "review_id", .use = Handle, .values = spellingsOf(log().reviewId)});
        for (const auto& [about, name] : {std::pair{About::Sellers, "seller"},
                                          {About::Products, "product"},
                                          {About::Reviewers, "reviewer"}})
            if (about != About::Sellers || log().hasSellers)
                m_fields.push_back(
                    {.name = name, .use = Id, .about = about, .values = spellingsOf(log().idsAbout(about))});
        for (const KeptColumn& column : log().keptColumns)
            m_fields.push_back({.name = column.name,
                                .use = column.trace != Trace::None || column.role == KeptColumn::Role::Order
                                           ? Handle
                                           : Other,
                                .trace = column.trace,
                                .kept = &column,
                                .values = spellingsOf(column.values, column.trace)});
        for (const About about :
             {About::Sellers, About::Products, About::Reviewers, About::Reviews, About::Orders})
            addSideFields(about);
    });
    return m_fields;
}

void Search::addSideFields(About about) const
{
    using enum Field::Use;
    const std::span<const std::string> ids = log().idsAbout(about);
    for (const SideColumn* column : log().sides.columns(about)) {
        Field field{column->name,
                    column->meaning == SideColumn::Meaning::Name && about <= About::Sellers ? Name
                    : column->trace != Trace::None                                          ? Handle
                                                                                            : Other,
                    column->trace, about};
        std::vector<std::string_view> values;
        for (int index = 0; index < countOf(ids); ++index) {
            append(values, log().sides.valuesOf(about, column->name, ids[index]));
            field.owners.resize(values.size(), index);
        }
        field.values = {countOf(values), [&](int place) { return spellingOf(column->trace, values[place]); }};
        m_fields.push_back(std::move(field));
    }
}

Shortlist Search::find(std::string_view phrase) const
{
    phrase = unquoted(phrase);
    Hits hits(log());
    for (const Field& field : fields()) {
        if (field.use == Field::Use::Text)
            hits.add(field, field.values.containing(folded(phrase)));
        else if (field.use == Field::Use::Handle)
            hits.add(field, field.values.equalTo(spellingOf(field.trace, phrase)));
    }
    return hits.list(inQuotes(phrase));
}

std::vector<Search::Match> Search::named(std::string_view part) const
{
    const std::string wanted = folded(unquoted(part));
    std::vector<Match> matches;
    for (const About about : {About::Sellers, About::Products, About::Reviewers}) {
        std::vector<std::uint8_t> fits(log().idsAbout(about).size()); // 1 in part, 2 exactly
        for (const Field& field : fields()) {
            if (field.about != about || (field.use != Field::Use::Id && field.use != Field::Use::Name))
                continue;
            for (const bool isExact : {false, true})
                for (const int place :
                     isExact ? field.values.equalTo(wanted) : field.values.containing(wanted)) {
                    std::uint8_t& fit = fits[field.owners.empty() ? place : field.owners[place]];
                    fit = isExact || fit == 2 ? 2 : 1;
                }
        }
        for (int index = 0; index < countOf(fits); ++index)
            if (fits[index] > 0)
                matches.push_back({about, index, fits[index] == 2});
    }
    return matches;
}

std::vector<int> Search::findEverywhere(std::string_view phrase) const
{
    const std::string wanted = folded(unquoted(phrase));
    Hits hits(log());
    hits.add(fields().front(), find(phrase).reviews);
    for (const Field& field : fields())
        if (field.use == Field::Use::Id || field.use == Field::Use::Name)
            hits.add(field, field.use == Field::Use::Id ? field.values.equalTo(wanted)
                                                        : field.values.containing(wanted));
    return hits.list({}).reviews;
}

/// A reworded copy still has some stretch of the text as it is, so only the reviews with one are compared.
std::vector<int> Search::copiesOf(const std::string& text) const
{
    constexpr double leastLikeness = 0.6;
    constexpr std::size_t stretch = 18; // bytes
    constexpr std::size_t stretches = 4;
    const FoldedTexts& texts = fields().front().values;
    const std::string whole = folded(text);
    std::vector<int> copies = texts.equalTo(whole);
    const std::optional<TextSketch> sketch = sketchOf(text);
    if (!sketch || whole.size() < stretch)
        return copies;
    std::vector<int> candidates;
    for (std::size_t part = 0; part < stretches; ++part)
        append(candidates,
               texts.containing(whole.substr(
                   part * (std::min<std::size_t>(whole.size(), 256) - stretch) / (stretches - 1), stretch)));
    sortUnique(candidates);
    parallelFor(countOf(candidates), 1024, [&](int begin, int end) {
        for (int& review : std::span(candidates).subspan(begin, end - begin))
            if (const std::optional<TextSketch> other = sketchOf(log().text[review]);
                !other || likenessOf(*sketch, *other) < leastLikeness)
                review = -1;
    });
    append(copies, filtered(candidates, [](int review) { return review >= 0; }));
    return copies;
}

Shortlist Search::pivot(const Pivot& pivot) const
{
    const auto isNamed = [&, name = folded(pivot.column)](const Field& field) {
        return folded(field.name) == name ||
               (field.kept != nullptr && field.kept->role == KeptColumn::Role::Order && name == "order");
    };
    const auto first = std::ranges::find_if(fields(), isNamed);
    if (first == fields().end()) {
        std::vector<std::string> names(fields().size());
        std::ranges::transform(fields(), names.begin(), &Field::name);
        sortUnique(names);
        throw unknownName("column", pivot.column, names);
    }
    Hits hits(log());
    for (const Field& field : fields()) {
        if (field.use == Field::Use::Text && isNamed(field))
            hits.add(field, copiesOf(pivot.value));
        else if (isNamed(field) ||
                 (field.trace == first->trace && field.trace != Trace::None && field.trace != Trace::Other))
            hits.add(field, field.values.equalTo(spellingOf(field.trace, pivot.value)));
    }
    return hits.list(capitalised(first->name) + " " + inQuotes(pivot.value));
}

} // namespace lockstep
