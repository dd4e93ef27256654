#include "core/graph/Labels.h"
#include "tests/support/Suite.h"

#include <rapidcheck.h>

#include <format>

namespace targets_test {

using namespace lockstep;

namespace {

/// Such as "sellers:bought 0 2 against 5": its abusive entities, and the number of honest ones.
QStringList describe(const Labels& labels)
{
    QStringList lines;
    for (const Target& target : targetsOf(labels)) {
        const auto [abusive, honest] = entitiesByClass(target.labels);
        std::string line = target.name();
        for (const int entity : abusive)
            line += std::format(" {}", entity);
        lines.append(QString::fromStdString(std::format("{} against {}", line, honest.size())));
    }
    return lines;
}

std::vector<Label> labelsOf(int abusive, int honest)
{
    std::vector<Label> labels(abusive + honest);
    for (int entity = 0; entity < countOf(labels); ++entity)
        labels[entity] = {entity, entity < abusive};
    return labels;
}

} // namespace

class TargetsTest : public QObject {
    Q_OBJECT

private slots:
    void aTargetNeedsEnoughLabelsAndBothClassesOutsideTheHeldOut()
    {
        QCOMPARE(describe({}), QStringList());
        QCOMPARE(describe({labelsOf(5, 5), labelsOf(5, 7)}),
                 (QStringList{"sellers 0 1 2 3 4 against 5", "reviewers 0 1 2 3 4 against 7"}));
        QCOMPARE(describe({labelsOf(30, 0), labelsOf(5, 5)}), QStringList{"reviewers 0 1 2 3 4 against 5"});
        QCOMPARE(describe({labelsOf(4, 30)}), QStringList());

        std::vector<Label> labels = labelsOf(5, 5);
        for (Label& label : std::span(labels).first(5))
            label.part = Part::HeldOut;
        QCOMPARE(describe({labels}), QStringList());
        labels[0].part = Part::Validation;
        QCOMPARE(describe({labels}), QStringList{"sellers 0 1 2 3 4 against 5"});
    }

    void aKindOfAbuseSetsThoseWhoCommitItAgainstTheHonest()
    {
        std::vector<Label> labels = labelsOf(5, 6);
        labels[0] = {0, true, Part::Training, {"bought", "swapped"}};
        labels[1] = {1, true, Part::Validation, {"swapped"}};
        labels[3] = {3, true, Part::HeldOut, {"bought", "unseen"}};
        labels[4] = {4, true, Part::HeldOut, {"bought"}};
        QCOMPARE(describe({.reviewers = labels}),
                 (QStringList{"reviewers 0 1 2 3 4 against 6", "reviewers:swapped 0 1 against 6",
                              "reviewers:bought 0 3 4 against 6"}));
    }

    void onlyTheCommonestKindsBecomeTargets()
    {
        constexpr int kinds = mostAbuses + 3;
        std::vector<Label> labels = labelsOf(kinds, 5);
        for (int entity = 0; entity < kinds; ++entity)
            for (int kind = entity; kind < kinds; ++kind)
                labels[entity].abuses.push_back(std::format("{:02}", kind));
        const std::vector<Target> targets = targetsOf({labels});
        QCOMPARE(countOf(targets), 1 + mostAbuses);
        QCOMPARE(targets[1].abuse, std::format("{:02}", kinds - 1));
        QCOMPARE(targets.back().abuse, "03");
    }

    void learningTakesFiveOfEachClass()
    {
        QVERIFY(areEnoughToLearnFrom(labelsOf(5, 5)));
        for (const auto& [abusive, honest] : {std::pair{0, 0}, {4, 500}, {500, 4}, {0, 50}, {50, 0}})
            QVERIFY(!areEnoughToLearnFrom(labelsOf(abusive, honest)));
    }

    void enoughLabelsLeaveBothClassesToLearnFromAndToHoldOut()
    {
        QVERIFY(rc::check([] {
            std::vector<Label> labels = labelsOf(*rc::gen::inRange(fewestLabelsPerClass, 40),
                                                 *rc::gen::inRange(fewestLabelsPerClass, 40));
            std::vector<std::string> ids(labels.size());
            const int first = *rc::gen::inRange(0, 1000);
            for (int entity = 0; entity < countOf(ids); ++entity)
                ids[entity] = std::to_string(first + entity);
            splitLabels(labels, ids);
            RC_ASSERT(areEnoughToLearnFrom(labels));
            RC_ASSERT(hasBothClasses(labelsIn(labels, {Part::HeldOut})));
            RC_ASSERT(targetsOf({labels}).size() == 1U);
        }));
    }
};

const Suite<TargetsTest> suite;

} // namespace targets_test

#include "TargetsTest.moc"
