#include "core/base/Text.h"
#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

template <typename SomeFindings, typename Visit>
void forEachGroup(SomeFindings& findings, Visit visit)
{
    int rank = 0;
    for (auto* groups : {&findings.rings, &findings.explained})
        for (auto& group : *groups)
            visit(++rank, group);
}

template <typename SomeFindings, typename Visit>
void forEachFindingArray(SomeFindings& findings, Visit visit)
{
    for (const Kind kind : allKinds) {
        auto& ranking = findings.rankings[kind];
        visit(keyOf(kind) + "/score", ranking.score);
        visit(keyOf(kind) + "/ringless_score", ranking.ringlessScore);
        visit(keyOf(kind) + "/shifts", ranking.feedback.shifts);
        visit(keyOf(kind) + "/shift_causes", ranking.feedback.causes);
        visit(keyOf(kind) + "/cause_keys", ranking.feedback.causeKeys);
        visit(keyOf(kind) + "/unusualness", ranking.unusualness);
        visit(keyOf(kind) + "/odd_feature", ranking.oddFeature);
        visit(keyOf(kind) + "/feature_keys", ranking.featureNames);
        if (auto& ranker = ranking.ranker) {
            visit(keyOf(kind) + "/leads", ranker->leads);
            visit(keyOf(kind) + "/lead_pulls", ranker->leadPulls);
            visit(keyOf(kind) + "/lead_ranks", ranker->leadRanks);
            visit(keyOf(kind) + "/signal_keys", ranker->signalKeys);
        }
    }
    forEachGroup(findings, [&](int rank, auto& group) {
        visit(std::format("rings/{}/reviews", rank), group.reviews);
        for (int position = 0; auto& clue : group.clues) {
            visit(std::format("rings/{}/clues/{}/reviews", rank, position), clue.reviews);
            visit(std::format("rings/{}/clues/{}/products", rank, position++), clue.products);
        }
    });
}

Polarity polarityFromKey(const std::string& key)
{
    return key == "praise" ? Polarity::Praise : key == "attack" ? Polarity::Attack : Polarity::Neutral;
}

Ring readRing(SQLite::Database& database, ResultRow header)
{
    const int rank = header.whole();
    Ring ring{.polarity = polarityFromKey(header.text()),
              .score = header.real(),
              .lift = header.real(),
              .explanation = header.text(),
              .proposers = split(header.text(), ' '),
              .id = header.text()};
    forEachRow(
        database,
        "SELECT reviewer, hits, reviews, expected, evidence FROM ring_members WHERE ring = ? ORDER BY "
        "reviewer",
        [&](ResultRow row) {
            ring.members.push_back({row.count(), row.count(), row.count(), row.real(), row.real()});
        },
        rank);
    forEachRow(
        database,
        "SELECT product, first_day, last_day, hits, reviews, expected, evidence FROM ring_slots WHERE ring = "
        "? ORDER BY product, first_day",
        [&](ResultRow row) {
            ring.campaign.push_back(
                {row.count(), row.day(), row.day(), row.count(), row.count(), row.real(), row.real()});
        },
        rank);
    forEachRow(
        database, "SELECT key, weight, counts, answers, decisive FROM clues WHERE ring = ? ORDER BY position",
        [&](ResultRow row) {
            ring.clues.push_back(
                {row.text(), row.real(), countsFromJson(row.text()), row.text(), row.flag()});
        },
        rank);
    forEachRow(
        database, "SELECT expected FROM false_rings WHERE ring = ?",
        [&](ResultRow row) { ring.falseRings = row.real(); }, rank);
    return ring;
}

bool fitsCount(const RankerQuality& ranker, int count)
{
    return (!ranker.isUsed() || ranker.leads.size() == area(count, RankerQuality::leadsPerEntity)) &&
           ranker.leadPulls.size() == ranker.leads.size() && ranker.leadRanks.size() == ranker.leads.size() &&
           allFinite(ranker.leadRanks) &&
           std::ranges::all_of(ranker.leads, [&](int signal) { return signal < countOf(ranker.signalKeys); });
}

void check(const Findings& findings, const ReviewLog& log)
{
    for (const Kind kind : allKinds) {
        const Ranking& ranking = findings.rankings[kind];
        const auto fits = [&](const auto& signal) {
            return signal.empty() || countOf(signal) == log.count(kind);
        };
        expect(countOf(ranking.score) == log.count(kind) && allFinite(ranking.score) &&
                   fits(ranking.unusualness) &&
                   (!ranking.ranker || fitsCount(*ranking.ranker, log.count(kind))) &&
                   ranking.oddFeature.size() == ranking.unusualness.size() &&
                   std::ranges::all_of(ranking.oddFeature,
                                       [&](int feature) { return feature < countOf(ranking.featureNames); }),
               "a ranking does not fit the reviews");
        const Feedback& feedback = ranking.feedback;
        expect(fits(ranking.ringlessScore) && allFinite(ranking.ringlessScore) && fits(feedback.shifts) &&
                   allFinite(feedback.shifts) && feedback.causes.size() == feedback.shifts.size() &&
                   allBelow(feedback.causes, countOf(feedback.causeKeys)),
               "a ranking's corrections do not fit the reviews");
    }

    const auto fitsLog = [&](const auto& window) {
        return window.product >= 0 && window.product < countOf(log.productIds) &&
               window.firstDay <= window.lastDay;
    };
    forEachGroup(findings, [&](int, const Ring& ring) {
        expect(!ring.reviews.empty() && allBelow(ring.reviews, log.size()) &&
                   std::ranges::equal(ring.distinct(log.reviewer), ring.members, {}, {}, &Member::reviewer),
               "a ring does not fit the reviews");
        expect(!ring.campaign.empty() && std::ranges::all_of(ring.campaign, fitsLog),
               "a ring's campaign does not fit the reviews");
        for (const Clue& clue : ring.clues)
            expect(allBelow(clue.products, countOf(log.productIds)) && allBelow(clue.reviews, log.size()),
                   "a clue does not fit the reviews");
    });
    for (const Burst& burst : findings.bursts)
        expect(fitsLog(burst) && burst.seller >= 0 && burst.seller < log.count(Kind::Seller),
               "a burst does not fit the reviews");
    for (const MarketSign& sign : findings.market)
        expect(fitsLog(sign) && sign.seller < log.count(Kind::Seller),
               "a sign of the open market does not fit the reviews");
}

} // namespace

void deleteFindings(SQLite::Database& database)
{
    database.exec("DELETE FROM findings; DELETE FROM finding_runs; DELETE FROM rings; DELETE FROM bursts; "
                  "DELETE FROM lessons; DELETE FROM chance_tail; DELETE FROM market_signs");
    Arrays(database, "findings/").removeAll();
}

void replaceFindings(SQLite::Database& database, const Findings& findings)
{
    deleteFindings(database);
    Arrays arrays(database, "findings/");

    Insert(database, "INSERT INTO findings VALUES (?, ?)")(findings.complete, findings.decisionsLearnt);
    writeOutlines({database, "findings/lapsed/"}, findings.lapsed);
    for (const int run : findings.runs)
        Insert(database, "INSERT INTO finding_runs VALUES (?)")(run);
    Insert insertRing(database, "INSERT INTO rings VALUES (?, ?, ?, ?, ?, ?, ?)");
    Insert insertMember(database, "INSERT INTO ring_members VALUES (?, ?, ?, ?, ?, ?)");
    Insert insertSlot(database, "INSERT INTO ring_slots VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    Insert insertClue(database, "INSERT INTO clues VALUES (?, ?, ?, ?, ?, ?, ?)");
    Insert insertFalseRings(database, "INSERT INTO false_rings VALUES (?, ?)");
    forEachGroup(findings, [&](int rank, const Ring& ring) {
        insertRing(rank, ring.kindName(), ring.score, ring.lift, ring.explanation, join(ring.proposers, " "),
                   ring.id);
        for (const Member& member : ring.members)
            insertMember(rank, member.reviewer, member.hits, member.reviews, member.expected,
                         member.evidence);
        for (const Slot& slot : ring.campaign)
            insertSlot(rank, slot.product, slot.firstDay, slot.lastDay, slot.hits, slot.reviews,
                       slot.expected, slot.evidence);
        for (int position = 0; const Clue& clue : ring.clues)
            insertClue(rank, position++, clue.key, clue.weight, toJson(clue.counts), clue.answers,
                       clue.isDecisive);
        if (ring.falseRings)
            insertFalseRings(rank, *ring.falseRings);
    });
    if (const std::optional<ChanceTail>& tail = findings.tail)
        Insert(database, "INSERT INTO chance_tail VALUES (?, ?, ?)")(tail->threshold, tail->nearMisses,
                                                                     tail->excess);
    for (const Kind kind : allKinds)
        if (const std::optional<RankerQuality>& ranker = findings.rankings[kind].ranker)
            Insert(database, "INSERT INTO lessons VALUES (?, ?, ?)")(keyOf(kind), ranker->auc,
                                                                     ranker->plainAuc);
    Insert insertBurst(database, "INSERT INTO bursts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const Burst& burst : findings.bursts)
        insertBurst(burst.seller, burst.product, burst.firstDay, burst.lastDay, burst.reviews, burst.expected,
                    burst.oneOffs, burst.expectedOneOffs, burst.evidence);
    Insert insertSign(database, "INSERT INTO market_signs VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    for (const MarketSign& sign : findings.market)
        insertSign(sign.seller, sign.product, sign.firstDay, sign.lastDay, sign.reviews, sign.linked,
                   sign.expected, sign.evidence);
    forEachFindingArray(findings,
                        [&](const std::string& name, const auto& array) { arrays.write(name, array); });
}

bool holdsFindings(SQLite::Database& database, const Findings* findings)
{
    std::vector<int> runs;
    forEachRow(database, "SELECT run FROM finding_runs", [&](ResultRow row) { runs.push_back(row.whole()); });
    bool isSame = findings == nullptr;
    forEachRow(database, "SELECT complete, decisions_learnt FROM findings", [&](ResultRow row) {
        isSame = findings != nullptr && row.flag() == findings->complete &&
                 row.count() == findings->decisionsLearnt &&
                 std::ranges::is_permutation(runs, findings->runs);
    });
    return isSame;
}

std::shared_ptr<const Findings> readFindings(SQLite::Database& database, const ReviewLog& log)
{
    std::shared_ptr<Findings> findings;
    forEachRow(database, "SELECT complete, decisions_learnt FROM findings", [&](ResultRow row) {
        findings =
            std::make_shared<Findings>(Findings{.complete = row.flag(), .decisionsLearnt = row.count()});
    });
    if (!findings)
        return nullptr;

    expect(database.execAndGet("SELECT count(*) FROM finding_runs WHERE run NOT IN (SELECT id FROM runs)")
                   .getInt() == 0,
           "a run behind the findings is missing");
    forEachRow(database, "SELECT run FROM finding_runs ORDER BY run",
               [&](ResultRow row) { findings->runs.push_back(row.count()); });
    forEachRow(database,
               "SELECT rank, kind, score, lift, explanation, proposers, id FROM rings ORDER BY rank",
               [&](ResultRow row) {
                   Ring group = readRing(database, row);
                   (group.isRing() ? findings->rings : findings->explained).push_back(std::move(group));
               });
    for (const Kind kind : allKinds)
        forEachRow(
            database, "SELECT auc, plain_auc FROM lessons WHERE role = ?",
            [&](ResultRow row) { findings->rankings[kind].ranker = RankerQuality{row.real(), row.real()}; },
            keyOf(kind));
    forEachRow(database,
               "SELECT seller, product, first_day, last_day, reviews, expected, one_offs, expected_one_offs, "
               "evidence FROM bursts ORDER BY seller",
               [&](ResultRow row) {
                   findings->bursts.push_back({row.count(), row.count(), row.day(), row.day(), row.count(),
                                               row.real(), row.count(), row.real(), row.real()});
               });
    forEachRow(database,
               "SELECT seller, product, first_day, last_day, reviews, linked, expected, evidence FROM "
               "market_signs ORDER BY seller",
               [&](ResultRow row) {
                   findings->market.push_back({row.count(), row.count(), row.day(), row.day(), row.count(),
                                               row.count(), row.real(), row.real()});
               });
    forEachRow(database, "SELECT threshold, near_misses, excess FROM chance_tail", [&](ResultRow row) {
        findings->tail = ChanceTail{row.real(), row.count(), row.real()};
        expect(findings->tail->excess >= 0, "a number is out of range");
    });
    findings->lapsed = readOutlines({database, "findings/lapsed/"});
    Arrays arrays(database, "findings/");
    forEachFindingArray(*findings, [&](const std::string& name, auto& array) { arrays.read(name, array); });
    check(*findings, log);
    return findings;
}

} // namespace lockstep
