#include "../analysis/Projects.h"
#include "core/sample/Marketplace.h"
#include "tests/support/Suite.h"

#include <format>

namespace ranges_test {

using namespace lockstep;

namespace {

constexpr int fewEpochs = 8;

/// With a ring, and enough labels of both kinds to learn from.
Project smallProject()
{
    const std::vector<std::string> tactics{"small"};
    Marketplace market = generateMarketplace({.reviews = 300, .tactics = tacticsNamed(tactics)});
    const ReviewLog& log = *market.dataset.log;
    const PlantedRing& ring = market.truth.at(0);
    for (const Kind kind : allKinds) {
        std::vector<Label>& labels = market.dataset.labels[kind];
        labels.resize(log.count(kind));
        for (int entity = 0; entity < countOf(labels); ++entity) {
            const bool isInRing = std::ranges::count(kind == Kind::Seller ? ring.sellers : ring.reviewers,
                                                     log.id({kind, entity})) > 0;
            labels[entity] = {entity, isInRing || entity % 5 == 0};
        }
        splitLabels(labels, log.ids(kind));
    }
    return projectOf(market.dataset);
}

/// None for a parameter that is no number. Those that cost time are capped.
std::vector<std::string> endsOf(const Parameter& parameter)
{
    if (const auto* real = std::get_if<Parameter::Real>(&parameter.range))
        return {std::format("{}", real->low), std::format("{}", real->high)};
    const bool isCostly = parameter.name == "epochs" || parameter.name == "rank";
    if (const auto* whole = std::get_if<Parameter::Whole>(&parameter.range))
        return {std::to_string(whole->low), std::to_string(isCostly ? 48 : whole->high)};
    return {};
}

/// Few epochs, few components and narrow layers, for a model that has those.
SettingValues quickSettings(const Model& model)
{
    SettingValues values{{"epochs", std::to_string(fewEpochs)}, {"rank", "4"}, {"width", "8"}};
    std::erase_if(values, [&](const auto& value) {
        return std::ranges::count(model.parameters, value.first, &Parameter::name) == 0;
    });
    return values;
}

/// The names of those of a run's results that hold NaN or infinity.
QStringList unsoundResults(const Run& run)
{
    QStringList names;
    const auto check = [&](const std::string& name, const std::vector<float>& values) {
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
            names.append(QString::fromStdString(name));
    };
    for (const Kind kind : allKinds) {
        check(keyOf(kind), run.scores[kind]);
        for (const auto& [name, scores] : run.otherScores[kind])
            check(name, scores);
    }
    for (const std::string& metric : run.history.metrics)
        check(metric, run.history.series(metric));
    for (const auto& [name, weights] : run.weights)
        check(name, weights.values);
    check("embedding", run.embedding.values);
    return names;
}

} // namespace

class RangesTest : public QObject {
    Q_OBJECT

    CpuBackend m_backend;
    Project m_project = smallProject();

private slots:
    void initTestCase()
    {
        for (const Kind kind : allKinds)
            QVERIFY(areEnoughToLearnFrom(m_project.dataset->labels[kind]));
    }

    void aChoiceImpliesDefaultsThatPresetsAndTheUserOverride()
    {
        const Model& cp = findModel("cp");
        const SettingValues gibbs{{"inference", "gibbs"}};
        const SettingValues& implied = cp.implied.at("inference=gibbs");
        for (const auto& [name, value] : implied) {
            QCOMPARE(cp.settings({}, gibbs).text(name), value);
            QCOMPARE_NE(cp.settings({}, {}).text(name), value);
            QCOMPARE_NE(cp.settings({}, {{"inference", "em"}}).text(name), value);
        }
        const Settings paper = cp.settings("paper", gibbs);
        QCOMPARE(paper.text("factor_scale"), cp.presets.at("paper").at("factor_scale"));
        QCOMPARE(paper.text("epochs"), implied.at("epochs"));
        for (const char* preset : {"", "paper"})
            QCOMPARE(
                cp.settings(preset, {{"inference", "gibbs"}, {"factor_scale", "2"}}).text("factor_scale"),
                "2");
    }

    void everyDefaultLiesInItsRange()
    {
        for (const Model& model : allModels())
            for (const Parameter& parameter : model.parameters)
                QVERIFY2(parameter.accepts(parameter.defaultValue), parameter.name.c_str());
    }

    void aRunThatDivergesSaysSoAndKeepsASoundState()
    {
        const Model& cp = findModel("cp");
        Trainer trainer(m_project, m_backend, {});
        const Run& run = trainer.train(
            cp, cp.settings("paper", {{"inference", "sgd"}, {"learning_rate", "10"}, {"rank", "4"}}), 1);
        QCOMPARE(keyOf(run.summary.ending), keyOf(Ending::Diverged));
        QCOMPARE_LE(run.summary.keptEpoch, run.history.epochs());
        QCOMPARE(unsoundResults(run), QStringList());
    }

    void bothEndsOfEveryRangeGiveFiniteResults_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("inference");
        for (const Model& model : allModels()) {
            const auto inference = std::ranges::find(model.parameters, "inference", &Parameter::name);
            const std::vector<std::string> inferences =
                inference == model.parameters.end() ? std::vector<std::string>{""}
                                                    : std::get<Parameter::Choice>(inference->range).values;
            for (const std::string preset : {"", "paper"})
                for (const std::string& choice : inferences)
                    if (preset.empty() || model.presets.contains(preset))
                        QTest::newRow(std::format("{}/{}/{}", model.name, preset, choice).c_str())
                            << model.name.c_str() << preset.c_str() << choice.c_str();
        }
    }

    void bothEndsOfEveryRangeGiveFiniteResults()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, preset);
        QFETCH(const QString, inference);
        const Model& model = findModel(name.toStdString());
        Trainer trainer(m_project, m_backend, {});
        QStringList faults;
        for (const Parameter& parameter : model.parameters) {
            for (const std::string& end : endsOf(parameter)) {
                SettingValues given = quickSettings(model);
                given[parameter.name] = end;
                if (!inference.isEmpty())
                    given["inference"] = inference.toStdString();
                const Run& run = trainer.train(model, model.settings(preset.toStdString(), given), 1);
                for (const Kind kind : allKinds)
                    QCOMPARE(countOf(run.scores[kind]), m_project.log().count(kind));
                QCOMPARE_NE(run.summary.ending, Ending::Running);
                if (const QStringList unsound = unsoundResults(run); !unsound.empty())
                    faults.append(
                        QString("%1=%2: %3").arg(parameter.name.c_str(), end.c_str(), unsound.join(' ')));
            }
        }
        QCOMPARE(
            trainer.project().runs.empty(),
            std::ranges::all_of(model.parameters, [](const Parameter& one) { return endsOf(one).empty(); }));
        QVERIFY2(faults.empty(), qPrintable(faults.join("; ")));
    }
};

const Suite<RangesTest> suite;

} // namespace ranges_test

#include "RangesTest.moc"
