#pragma once

// This file finds reviews by their words, sellers, products and accounts by their ids and names, and everyone
// who shares a value. Case plays no part, and no character has a special meaning.

#include "core/casework/FoldedTexts.h"
#include "core/casework/Shortlist.h"

#include <mutex>

namespace lockstep {

/// A value in a column: one of the log's, or of a side table.
struct Pivot {
    static constexpr const char* text = "text";

    std::string column;
    std::string value;

    bool operator==(const Pivot&) const = default;
};

/// Any thread may use it. The first to do so makes its tables, which are about as large as the log's texts.
class Search {
public:
    /// Something whose id or name has the text.
    struct Match {
        About about = About::Reviewers;
        int index = 0;
        bool isExact = false;
    };

    explicit Search(std::shared_ptr<const ReviewLog> log) : m_log(std::move(log)) {}

    const ReviewLog& log() const { return *m_log; }
    void prepare() const { fields(); }

    /// The reviews that have the phrase, or whose id, order or trace it is, with their accounts. Quotes
    /// around it are left off.
    Shortlist find(std::string_view phrase) const;
    /// Sellers, then products and accounts.
    std::vector<Match> named(std::string_view part) const;
    /// All that find() gives, and the reviews of those whose id it is or whose name has it.
    std::vector<int> findEverywhere(std::string_view phrase) const;

    /// The reviews that have the value, with whoever shares it. A trace counts in any spelling and any column
    /// of its kind, and a text also when it is reworded a little. Throws InputError if there is no such
    /// column.
    Shortlist pivot(const Pivot& pivot) const;

private:
    struct Field {
        enum class Use : std::uint8_t { Text, Id, Name, Handle, Other };

        std::string name;
        Use use = Use::Other;
        Trace trace = Trace::None;
        About about = About::Reviews; ///< whose values they are, unless they are a kept column's
        const KeptColumn* kept = nullptr;
        FoldedTexts values;
        std::vector<int> owners; ///< of each value, for a side table's
    };
    class Hits;

    const std::vector<Field>& fields() const;
    void addSideFields(About about) const;
    std::vector<int> copiesOf(const std::string& text) const;

    std::shared_ptr<const ReviewLog> m_log;
    mutable std::once_flag m_once;
    mutable std::vector<Field> m_fields; ///< the texts are the first
};

} // namespace lockstep
