#pragma once

// A side table says more of the accounts, products, sellers, reviews or orders of a log, such as their names.
// It goes by their ids, so it also serves those that are added later.

#include "core/log/Trace.h"

#include <array>
#include <memory>
#include <vector>

namespace lockstep {

struct ReviewLog;

/// Whose ids a table has. Project files hold these numbers.
enum class About : std::uint8_t { Reviewers, Products, Sellers, Reviews, Orders };
inline constexpr std::array aboutKeys{"reviewers", "products", "sellers", "reviews", "orders"};
inline std::string keyOf(About about)
{
    return aboutKeys.at(static_cast<std::size_t>(about));
}

struct SideColumn {
    /// Project files hold these numbers. The values of a sign-up are ISO dates.
    enum class Meaning : std::uint8_t { Other, Name, SignUp, Brand };

    std::string name;
    Meaning meaning = Meaning::Other;
    Trace trace = Trace::None;
    std::vector<std::string> values; ///< one for each row

    bool operator==(const SideColumn&) const = default;
};

struct SideTable {
    std::string file;
    About about = About::Reviewers;
    std::vector<std::string> ids; ///< sorted; one with several devices, say, has several rows
    std::vector<SideColumn> columns;

    bool operator==(const SideTable&) const = default;
};

/// All that are attached. Where two have a column and an id, the later one counts. A copy is cheap.
class SideTables {
public:
    /// It takes the place of those of which it has every id and column.
    void add(SideTable table);
    /// Returns whether a table came from a file of that name.
    bool remove(const std::string& file);

    /// Oldest first.
    const std::vector<std::shared_ptr<const SideTable>>& tables() const { return m_tables; }
    /// One of each name.
    std::vector<const SideColumn*> columns(About about) const;
    /// Without blanks and repeats.
    std::vector<std::string_view> valuesOf(About about, const std::string& column,
                                           const std::string& id) const;
    /// The first with this meaning, or nothing.
    std::string_view valueOf(About about, SideColumn::Meaning meaning, const std::string& id) const;

private:
    std::vector<std::shared_ptr<const SideTable>> m_tables;
};

/// Praise of a seller that came with one of that seller's own traces, as a table of sellers gives them.
struct SellerTie {
    int seller = 0;
    int column = 0;           ///< among the kept ones
    std::vector<int> reviews; ///< in the log's order
};

/// The log with these tables in place of any that it has. The traces of accounts, reviews and orders become
/// its last kept columns, and those of sellers give its ties.
ReviewLog withSideTables(ReviewLog log, SideTables tables);

} // namespace lockstep
