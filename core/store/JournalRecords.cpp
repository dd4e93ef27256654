#include "core/project/Reindex.h"
#include "core/store/Records.h"

namespace lockstep {
namespace {

void readEntries(SQLite::Database& database, int number, Decision& decision)
{
    forEachRow(
        database,
        "SELECT role, id, score, rank, evidence FROM decision_entries WHERE decision = ? ORDER BY position",
        [&](ResultRow row) {
            decision.entries.push_back({fromKey<Topic>(topicKeys, row.text()), row.text(),
                                        static_cast<float>(row.real()), row.whole(), row.text()});
        },
        number);
    forEachRow(
        database,
        "SELECT entry, reviewer, product, seller, rating, time, review_id FROM decision_reviews WHERE "
        "decision "
        "= ? ORDER BY rowid",
        [&](ResultRow row) {
            const int entry = row.whole();
            expect(entry >= 0 && entry < countOf(decision.entries), "a frozen review has no verdict");
            decision.entries[entry].reviews.push_back(
                {row.text(), row.text(), row.text(), row.maybe<float>(), row.maybe<Time>(), row.text()});
        },
        number);
    forEachRow(
        database,
        "SELECT entry, ring, key, weight, counts, products, answers, decisive FROM decision_clues "
        "WHERE decision = ? ORDER BY entry, position",
        [&](ResultRow row) {
            const int entry = row.whole();
            expect(entry >= 0 && entry < countOf(decision.entries), "a frozen clue has no verdict");
            decision.entries[entry].clues.push_back({row.text(), row.text(), row.real(),
                                                     countsFromJson(row.text()), textsFromJson(row.text()),
                                                     row.text(), row.flag()});
        },
        number);
}

void readDetails(SQLite::Database& database, int number, Decision& decision)
{
    forEachRow(
        database, "SELECT detail, refers, day FROM decision_details WHERE decision = ?",
        [&](ResultRow row) {
            decision.detail = row.text();
            decision.refers = row.text();
            decision.day = row.day();
        },
        number);
    forEachRow(
        database, "SELECT after, batches, moves FROM decision_origins WHERE decision = ?",
        [&](ResultRow row) {
            decision.origin = {textsFromJson(row.text()), textsFromJson(row.text()), row.count()};
        },
        number);
    if (decision.action == Action::Attach)
        Arrays(database, "attachments/").read(std::to_string(number), decision.file);
}

void writeDetails(SQLite::Database& database, int number, const Decision& decision)
{
    if (!decision.detail.empty() || !decision.refers.empty() || decision.day != 0)
        Insert(database, "INSERT INTO decision_details VALUES (?, ?, ?, ?)")(number, decision.detail,
                                                                             decision.refers, decision.day);
    if (const std::optional<Origin>& origin = decision.origin)
        Insert(database, "INSERT INTO decision_origins VALUES (?, ?, ?, ?)")(
            number, toJson(origin->after), toJson(origin->batches), origin->moves);
    Arrays(database, "attachments/").write(std::to_string(number), decision.file);
}

} // namespace

std::string appendDecision(SQLite::Database& database, int index, const Decision& decision)
{
    const int number = index + 1;
    Insert(database, "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")(
        number, decision.time, decision.analyst, keyOf(decision.action), keyOf(decision.status),
        decision.note, decision.ring, decision.newRing, decision.reverses + 1);
    const std::string id = decision.id.empty()
                               ? database.execAndGet("SELECT lower(hex(randomblob(16)))").getString()
                               : decision.id;
    Insert(database, "INSERT INTO decision_ids VALUES (?, ?, ?)")(number, id, decision.follows);
    writeDetails(database, number, decision);
    Insert insertClue(database, "INSERT INTO decision_clues VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Insert insertEntry(database, "INSERT INTO decision_entries VALUES (?, ?, ?, ?, ?, ?, ?)");
    Insert insertReview(database, "INSERT INTO decision_reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    for (int position = 0; position < countOf(decision.entries); ++position) {
        const Decision::Entry& entry = decision.entries[position];
        insertEntry(number, position, keyOf(entry.topic), entry.id, entry.score, entry.rank, entry.evidence);
        for (const FrozenReview& review : entry.reviews)
            insertReview(number, position, review.reviewer, review.product, review.seller, review.rating,
                         review.time, review.reviewId);
        for (int place = 0; const FrozenClue& clue : entry.clues)
            insertClue(number, position, place++, clue.ring, clue.key, clue.weight, toJson(clue.counts),
                       toJson(clue.products), clue.answers, clue.isDecisive);
    }
    return id;
}

bool holdsDecisionsOf(SQLite::Database& database, const Journal& journal)
{
    bool isThere = journal.size() == 0;
    forEachRow(
        database, "SELECT id FROM decision_ids WHERE decision = ?",
        [&](ResultRow row) { isThere = isThere || row.text() == journal[journal.size() - 1].id; },
        journal.size());
    return isThere;
}

void readNewDecisions(SQLite::Database& database, Journal& journal)
{
    const int onProducts = database.execAndGet("SELECT max(decisions_before) FROM sellers_named").getInt();
    std::vector<Decision> added;
    forEachRow(
        database,
        "SELECT number, time, analyst, act, status, note, ring, new_ring, reverses, id, follows FROM "
        "decisions "
        "LEFT JOIN decision_ids ON decision = number WHERE number > ? ORDER BY number",
        [&](ResultRow row) {
            const int number = row.whole();
            Decision decision;
            decision.time = row.time();
            decision.analyst = row.text();
            decision.action = fromKey<Action>(actionKeys, row.text());
            decision.status = fromKey<Status>(statusKeys, row.text());
            decision.note = row.text();
            decision.ring = row.text();
            decision.newRing = row.text();
            decision.reverses = std::max(row.whole(), 0) - 1;
            decision.id = row.text();
            decision.follows = row.text();
            expect(!decision.id.empty(), "a decision has no id");
            const bool reverses = decision.action == Action::Undo || decision.action == Action::Redo;
            const int index = journal.size() + countOf(added);
            expect(number == index + 1 && decision.reverses < index && reverses == (decision.reverses >= 0),
                   "the history of decisions has a gap");
            readEntries(database, number, decision);
            readDetails(database, number, decision);
            expect(reverses == decision.entries.empty(), "a decision is about nothing");
            added.push_back(number <= onProducts ? withImplicitSellers(std::move(decision))
                                                 : std::move(decision));
        },
        journal.size());
    journal.addAll(std::move(added));
}

} // namespace lockstep
