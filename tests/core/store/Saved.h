#pragma once

// A project in a file, and how to compare and tamper with it.

#include "FullProject.h"
#include "core/store/Database.h"
#include "core/store/ProjectFile.h"
#include "tests/support/Support.h"

#include <sqlite3.h>

namespace lockstep {

/// The first part in which they differ, or nothing.
inline QString differenceOf(const Project& actual, const Project& expected)
{
    const Dataset& one = *actual.dataset;
    const Dataset& other = *expected.dataset;
    const auto areEqual = [](const auto& a, const auto& b) { return a && b ? *a == *b : a == b; };
    const auto areSameExtras = [](const KeptColumn& a, const KeptColumn& b) {
        return std::tie(a.name, a.values, a.codes, a.isMode, a.role) ==
               std::tie(b.name, b.values, b.codes, b.isMode, b.role);
    };
    const auto restOf = [](const ReviewLog& log) {
        return std::tie(log.sellerIds, log.seller, log.scale, log.batch);
    };
    const auto isSameDecision = [&](int index) { return actual.journal[index] == expected.journal[index]; };
    for (const auto& [part, isSame] :
         {std::pair{"reviews",
                    linesOf(*one.log) == linesOf(*other.log) && restOf(*one.log) == restOf(*other.log)},
          {"kept columns", std::ranges::equal(one.log->keptColumns, other.log->keptColumns, areSameExtras)},
          {"source", one.source == other.source},
          {"labels", one.labels == other.labels && one.fixedParts == other.fixedParts &&
                         one.skippedLabelsOf == other.skippedLabelsOf},
          {"catalogue",
           areEqual(one.catalog, other.catalog) && one.skippedInCatalog == other.skippedInCatalog},
          {"baseline", areEqual(one.previous, other.previous)},
          {"runs", std::ranges::equal(actual.runs, expected.runs, areEqual)},
          {"findings", areEqual(actual.findings, expected.findings)},
          {"decisions", actual.journal.size() == expected.journal.size() &&
                            std::ranges::all_of(indicesUpTo(actual.journal.size()), isSameDecision)}})
        if (!isSame)
            return part;
    return {};
}

/// A project file, in a folder of its own.
struct Saved {
    Scratch scratch;
    ProjectFile file{scratch.path("a b's.lockstep")};
    Project project;

    explicit Saved(Project contents = fullProject()) : project(std::move(contents)) { file.create(project); }

    SQLite::Database open() const { return {file.path().string(), SQLite::OPEN_READWRITE}; }

    /// As one would who takes care to mend the checksums.
    void edit(const std::string& sql) const
    {
        SQLite::Database database = open();
        database.createFunction(
            "checksum", 1, true, nullptr, [](sqlite3_context* context, int, sqlite3_value** values) {
                const auto* bytes = static_cast<const std::byte*>(sqlite3_value_blob(*values));
                sqlite3_result_int64(context, checksumOf({bytes, bytes + sqlite3_value_bytes(*values)}));
            });
        database.exec(sql + "; UPDATE array_chunks SET crc = checksum(bytes)");
    }

    QString loadingError() const
    {
        return inputErrorOf([&] { file.load(); });
    }
};

} // namespace lockstep
