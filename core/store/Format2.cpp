#include "core/store/Format2.h"

#include "core/base/Text.h"
#include "core/log/Trace.h"
#include "core/store/Schema.h"

#include <openssl/sha.h>

#include <format>
#include <regex>

namespace lockstep {
namespace {

/// Format 1 knew one kind of evidence, whose weight was the score, and named at most one innocent
/// explanation.
void restateAsClues(SQLite::Database& database)
{
    database.exec(R"sql(
INSERT INTO clues
    SELECT rank, 0, 'same-window', score,
           json_object('by_group', sum(hits), 'reviews', sum(reviews), 'expected', sum(expected)), '', 0
    FROM rings JOIN ring_slots ON ring = rank WHERE kind != 'mixed' GROUP BY rank;
INSERT INTO clues SELECT rank, kind != 'mixed', explanation, 0, '{}', '', 1 FROM rings WHERE explanation != '';
)sql");
}

/// Format 1 stored English phrases where format 2 has keys. A phrase that is not known stays, and is shown as
/// it is.
std::string keyOfPhrase(const std::string& phrase)
{
    static const std::vector<std::pair<std::regex, const char*>> rules{
        {std::regex("a very large number of reviews"), "number of reviews"},
        {std::regex("a high share of top ratings"), "share of top ratings"},
        {std::regex("a high share of low ratings"), "share of low ratings"},
        {std::regex("ratings that disagree with other reviewers'"), "disagreement with other ratings"},
        {std::regex("a sudden wave of praise"), "strongest wave of praise"},
        {std::regex("many accounts that reviewed nothing else"), "share of one-review accounts"},
        {std::regex("many reviews from new accounts"), "share of new accounts"},
        {std::regex("reviewers who keep meeting elsewhere"), "share of reviewers who meet elsewhere"},
        {std::regex("many repeat reviewers"), "share of repeat reviewers"},
        {std::regex("ratings well above other reviewers'"), "generosity against other ratings"},
        {std::regex("many reviews inside waves of praise"), "share of reviews in waves of praise"},
        {std::regex("a taste for little-known products"), "taste for little-known products"},
        {std::regex("the same products as another account"), "overlap with another account"},
        {std::regex("repeated reviews of the same \\w+"), "share of repeat reviews"},
        {std::regex("many reviews on a single day"), "most reviews on one day"},
        {std::regex("its distance from the usual"), "sphere-distance"},
        {std::regex("its place on the map"), "sphere-place"},
        {std::regex("its part in dense blocks of reviews"), "block-score"},
        {std::regex("the dense blocks that it belongs to"), "blocks"},
        {std::regex("the verdict on it"), "own-verdict"},
        {std::regex("verdicts in its ring"), "ring-verdicts"},
        {std::regex("the \\w+ that it shares with judged \\w+"), "partner-verdicts"},
        {std::regex("verdicts on others with such scores"), "score-verdicts"},
        {std::regex("its fellow reviewers' (.*)"), "peers/$1"},
        {std::regex("the (.*) of \\w+ that share its reviewers"), "peers/$1"},
        {std::regex("its \\w+s' (.*)"), "partners/$1"},
        {std::regex("its (.*)"), "own/$1"},
    };
    constexpr std::size_t longestPhrase = 200; // std::regex recurses for each letter
    for (const auto& [pattern, key] : rules)
        if (std::smatch match; phrase.size() < longestPhrase && std::regex_match(phrase, match, pattern))
            return match.format(key);
    return phrase;
}

void restateAsKeys(SQLite::Database& database)
{
    for (const char* kind : {"sellers", "reviewers"}) {
        for (const char* list : {"feature", "signal", "cause"}) {
            const std::string name = std::format("findings/{}/{}", kind, list);
            Arrays arrays(database, name);
            std::vector<std::string> texts;
            arrays.read("_words", texts);
            Arrays(database, name + "_words").removeAll();
            // Foreign keys are off during a migration, so the chunks do not go by themselves.
            Insert(database, "DELETE FROM array_chunks WHERE array GLOB ?")(name + "_words*");
            std::ranges::transform(texts, texts.begin(), keyOfPhrase);
            arrays.write("_keys", texts);
        }
    }
}

/// Each id is a digest of the one before it, and of who did what when.
void giveDecisionsIds(SQLite::Database& database)
{
    constexpr int idBytes = 16;
    Insert insert(database, "INSERT INTO decision_ids VALUES (?, ?, ?)");
    std::string previous;
    forEachRow(database, R"sql(
SELECT number, json_array(time, analyst, act, status, note, ring, new_ring, reverses,
    (SELECT json_group_array(role || ' ' || id ORDER BY position) FROM decision_entries WHERE decision = number))
FROM decisions ORDER BY number)sql",
               [&](ResultRow row) {
                   const int number = row.whole();
                   const std::string history = previous + row.text();
                   const std::vector<unsigned char> bytes(history.begin(), history.end());
                   std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
                   SHA256(bytes.data(), bytes.size(), digest.data());
                   std::string id;
                   for (const unsigned char byte : std::span(digest).first(idBytes))
                       id += std::format("{:02x}", byte);
                   insert(number, id, previous);
                   previous = id;
               });
}

/// No kept column had a role. Those that are named like traces become traces.
void giveColumnsRoles(SQLite::Database& database)
{
    Arrays extras(database, "reviews/extras/");
    std::vector<std::uint8_t> areModes;
    extras.read("are_modes", areModes);
    extras.write("roles", std::vector<std::uint8_t>(areModes.size()));
    std::vector<std::string> names;
    extras.read("names", names);
    std::vector<std::uint8_t> traces(names.size());
    std::ranges::transform(names, traces.begin(), [](const std::string& name) {
        return static_cast<std::uint8_t>(traceOfName(name));
    });
    extras.write("traces", traces);
}

/// Format 1 read an appended file by the last one's settings alone, though it had the first one's too.
void recallFirstLayout(SQLite::Database& database)
{
    database.exec(R"sql(
INSERT OR IGNORE INTO import_settings SELECT 'layout 2: ' || key, value FROM first_import_settings
    WHERE key != 'catalogue' AND EXISTS (SELECT * FROM batches)
    AND EXISTS (SELECT * FROM first_import_settings EXCEPT SELECT * FROM import_settings);
)sql");
}

} // namespace

void addTablesOfFormat2(SQLite::Database& database)
{
    database.exec(schema::tablesOfFormat2);
    forbidChanges(database, {"decision_entries", "decision_details", "decision_origins", "decision_ids",
                             "decision_clues"});
}

void toFormat2(SQLite::Database& database)
{
    addTablesOfFormat2(database);
    giveColumnsRoles(database);
    restateAsClues(database);
    restateAsKeys(database);
    giveDecisionsIds(database);
    recallFirstLayout(database);
}

} // namespace lockstep
