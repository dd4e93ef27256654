#pragma once

// A tiny project with something in every field that a project file holds.

#include "core/project/PreviousFindings.h"
#include "core/project/Project.h"
#include "tests/support/Logs.h"

namespace lockstep {

template <typename T>
std::shared_ptr<const T> shared(T value)
{
    return std::make_shared<const T>(std::move(value));
}

inline Matrix countingMatrix(int rows, int columns)
{
    Matrix matrix(rows, columns);
    std::iota(matrix.values.begin(), matrix.values.end(), 0.5F);
    return matrix;
}

/// Two sellers, two products and three reviewers. No two fields agree, so that a mix-up shows.
inline Dataset fullDataset()
{
    using Cells = std::array<std::string_view, 2>;
    ReviewLogBuilder builder({"verified", "ip/port"});
    builder.add({"007", "p", "s", 9.5F, 86'401, {"a\0b", 3}, "r1", Cells{"yes", ""}});
    builder.add({"7", "q", "Ünal's", NAN, 200'000, "", "r2", Cells{"no", "адрес"}});
    builder.add({"評価", "p", "s", -3, endOfTime - 1, "two\nlines", "", Cells{"yes", "08"}});
    ReviewLog log = builder.finish({-10, 10});
    log.keptColumns[1].isMode = true;
    log.keptColumns[1].role = KeptColumn::Role::Order;
    log.batch = {0, 1, 0};
    return {
        .log = shared(std::move(log)),
        .source = {"log.csv",
                   "abc123",
                   true,
                   {{"delimiter", "\t"}, {"encoding", "gb18030"}},
                   4,
                   {{"log.csv", 9, "it has no date", "a,b"}, {"log.csv", 12, "it has no product", "c"}},
                   {"second thoughts", "another warning"},
                   {{"more.csv", "def456", 99, 1, 3, 2, 0, 5}},
                   6},
        .labels = {{{1, true, Part::HeldOut, {"bought", "swapped"}}},
                   {{0, false, Part::Validation}, {2, true, Part::Training, {"paid"}}}},
        .skippedLabelsOf = {.reviewers = {{"labels.csv", 2, "it has no label", "x,"}}},
        .fixedParts = {{1, Part::Training}, {4, Part::HeldOut}},
        .catalog = shared(Catalog{{"p", "s"}, {"z", "評価"}}),
        .skippedInCatalog = {{"catalog.csv", 3, "it has no seller", "y,"}},
        .previous = shared(PreviousFindings{
            1, {{"G-00000A", Polarity::Attack, {"007", "7"}, {"p"}}}, {"G-00000A"}, {{"s"}, {"007", "7"}}})};
}

inline Run plainRun(int id, Ending ending = Ending::Completed)
{
    return {.id = id, .model = "cp", .summary = {ending}, .scores = {{1, 2}, {3, 4, 5}}};
}

inline Run fullRun(int id)
{
    Run run{.id = id,
            .model = "oc-gcn",
            .settings = {{"epochs", "2"}, {"rate", "0.1"}},
            .seed = 0xFFFF'FFFF'FFFF'FFFEU,
            .device = "cpu",
            .summary = {Ending::NoImprovement, 2, 0.1, 0.02, 5'000'000'000, 64, 7},
            .testAuc = 0.7,
            .scores = {{1, 2}, {3, 4, 5}},
            .otherScores = {{{"score_low", {0, 1}}, {"score:bought", {6, 7}}}, {{"score_low", {2, 3, 4}}}},
            .proposals = {{{2, 0}, SeedKind::Meetings},
                          {{1}, SeedKind::Crowds},
                          {{}, SeedKind::SlowMeetings},
                          {{0, 1, 2}, SeedKind::Block}},
            .weights = {{"layer 1", countingMatrix(2, 3)}, {"layer 2", countingMatrix(3, 1)}},
            .embedding = countingMatrix(5, 4),
            .map = countingMatrix(5, 2),
            .mapFitted = 3,
            .name = "Ünal's try",
            .split = {"ring", 3, {{1, true, Part::Validation}, {4, false, Part::HeldOut}}},
            .swept = {"rate", "epochs"},
            .watched = {0, 3, 4},
            .snapshots = {{0, countingMatrix(3, 4), countingMatrix(2, 4), {0, 0.5F}},
                          {2, Matrix(3, 4, 7), Matrix(2, 4, 8), {1, 2}}}};
    run.history.append({{"loss", 4}, {"radius", 1}});
    run.history.append({{"loss", 3}, {"radius", 2}});
    return run;
}

inline Findings fullFindings(std::vector<int> runs)
{
    const RankerQuality ranker{
        0.9, 0.7, {0, 1, -1, 1, -1, -1}, {2, 1, 0, -3, 0, 0}, {0.9F, -1, -1, -1, 0, 0}, {"own/a", "own/b"}};
    return {.rings = {{Polarity::Attack,
                       9.1,
                       30.5,
                       "",
                       {{0, 2, 3, 0.1, 3.3}, {1, 4, 9, 0.2, 5.5}},
                       {{0, 1, 2, 3, 4, 0.5, 6.1}, {1, 2, 3, 4, 5, 0.6, 7.1}},
                       {0, 1},
                       {"cp", "lockstep"},
                       "G-00000A",
                       {{"same-window", 11.5, {{"by_group", 7}, {"it's", 0.1}}},
                        {"shared-taste", -2.4, {}, "same-window", true, {1}, {1, 0}}},
                       1e-40},
                      {Polarity::Praise,
                       2.1,
                       0,
                       "",
                       {{2, 1, 1, 0.3, 1.1}},
                       {{0, 5, 6, 1, 2, 0.7, 8.1}},
                       {2},
                       {"cp"},
                       "G-00000B"}},
            .explained = {{Polarity::Neutral,
                           0,
                           0,
                           clues::twinListings,
                           {{2, 1, 1}},
                           {{0, 5, 6, 1, 1}},
                           {2},
                           {},
                           "G-00000C"}},
            .rankings = {{.score = {60, 1},
                          .ringlessScore = {3, 1},
                          .ranker = ranker,
                          .feedback = {{0.5F, -2}, {1, 0}, {"ring-verdicts", "own/pace"}},
                          .unusualness = {0.1F, 0.2F},
                          .oddFeature = {1, -1},
                          .featureNames = {"", "a wave"}},
                         {.score = {7, 8, 9}, .ranker = RankerQuality{0.6, 0.8}}},
            .bursts = {{1, 0, 2, 3, 4, 0.1, 3, 0.4, 12.5}},
            .runs = std::move(runs),
            .complete = true,
            .lapsed = {{"G-00000D", Polarity::Attack, {"7", "gone"}, {"q"}},
                       {"G-00000E", Polarity::Neutral, {"評価"}, {"p", "r"}}},
            .decisionsLearnt = 4,
            .tail = ChanceTail{-17.5, 30, 99.25}};
}

/// It follows the last decision of fullJournal().
inline Decision verdictBy(const std::string& analyst)
{
    const std::vector<FrozenReview> reviews{{"7", "q", "Ünal's", 0.1F, endOfTime - 1, "r2"},
                                            {"007", "p", "s"}};
    return {.status = Status::NeedsMore,
            .entries =
                {{Topic::Seller,
                  "Ünal's",
                  60.1F,
                  2,
                  "One.\nTwo.",
                  reviews,
                  {{"G-00000A", "shared-taste", -2.4, {{"pairs", 3}}, {"q", "評,価"}, "same-window", true}}},
                 {Topic::Reviewer, "007"},
                 {Topic::Ring, "G-00000A", 9, 1, "", {reviews[1]}}},
            .note = "it's \"評価\"\n",
            .analyst = analyst,
            .time = endOfTime - 2,
            .id = "by " + analyst,
            .follows = "110"};
}

/// With every act.
inline Journal fullJournal()
{
    Journal journal;
    journal.add(verdictBy("first desk"));
    for (const Action action : {Action::Remove, Action::Split, Action::Merge, Action::Keep, Action::Allow,
                                Action::Disallow, Action::Note})
        journal.add({.action = action,
                     .entries = {{Topic::Reviewer, "7"}},
                     .ring = "G-00000A",
                     .newRing = "G-00000F"});
    journal.add({.action = Action::Undo, .reverses = 6});
    journal.add({.action = Action::Undo, .reverses = 0});
    journal.add({.action = Action::Redo, .reverses = 0});

    Journal withIds;
    for (int index = 0; index < journal.size(); ++index) {
        Decision decision = journal[index];
        decision.id = std::to_string(index + 100);
        decision.follows = index > 0 ? withIds[index - 1].id : "";
        withIds.add(std::move(decision));
    }
    return withIds;
}

inline Project fullProject()
{
    return {shared(fullDataset()),
            {shared(fullRun(1)), shared(plainRun(2))},
            shared(fullFindings({1, 2})),
            fullJournal()};
}

} // namespace lockstep
