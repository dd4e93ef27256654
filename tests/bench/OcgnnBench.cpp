// Rebuilds Table 3 and Figs. 2 to 4 of the OCGNN paper, and measures the detectors under each protocol on
// graphs with real or injected anomalies. Each finished run is a line of OUT/runs.tsv, so the same command
// goes on where it was stopped. Runs that a limit of epochs cut short are counted in the output, and done
// again under a higher one.

#include "app/common/Platform.h"
#include "app/common/QtText.h"
#include "app/figures/EmbeddingFigures.h"
#include "app/figures/SweepFigure.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/io/graphs/GraphReader.h"
#include "core/training/RunMeasures.h"
#include "core/training/Training.h"
#include "tests/bench/Bench.h"
#include "views/Export.h"

#include <QPainter>
#include <QRegularExpression>

#include <format>
#include <fstream>
#include <iostream>

using namespace lockstep;

namespace {

namespace fs = std::filesystem;

const Words citations{"cora.npz", "citeseer.npz", "pubmed.npz"};
const Words anomalyGraphs{"reddit.npz", "tolokers.npz", "books.npz",
                          "disney.npz", "facebook.mat", "inj_cora.npz"};
const Words encoders{"oc-gcn", "oc-gat", "oc-sage"};

struct Method {
    std::string name;
    std::string model;
    std::string preset;
    SettingValues settings;
    std::string protocol;
};

std::vector<Method> table3()
{
    std::vector<Method> methods{{"oc-anchored", "oc-anchored"}};
    for (const std::string& encoder : encoders)
        methods.push_back({encoder + ", authors", encoder, "authors"});
    for (const std::string& encoder : encoders)
        methods.push_back({encoder + ", paper", encoder, "paper"});
    methods.push_back({"oc-gcn, paper without dropout", "oc-gcn", "paper", {{"dropout", "0"}}});
    for (const char* model : {"oc-contrast", "label-propagation", "untrained", "degree"})
        methods.push_back({model, model});
    for (const char* model : {"gcn-ae", "gae", "dominant"})
        methods.push_back({model, model});
    for (const char* input : {"raw", "deepwalk", "both"})
        for (const char* model : {"iforest", "ocsvm", "pca", "ae"})
            methods.push_back({std::format("{}, {}", model, input), model, "", {{"input", input}}});
    return methods;
}

std::vector<Method> methodsUnder(const std::string& protocol)
{
    std::vector<Method> methods{{"oc-contrast", "oc-contrast"}};
    if (protocol == "supervised")
        methods.insert(
            methods.begin(),
            {{"boosted", "boosted"}, {"boosted without oc-contrast", "boosted", "", {{"use_ocgnn", "no"}}}});
    else
        methods.insert(methods.end(), {{"oc-contrast untrained", "oc-contrast", "", {{"epochs", "0"}}},
                                       {"oc-gcn", "oc-gcn"},
                                       {"untrained", "untrained"},
                                       {"degree", "degree"}});
    if (protocol == "unsupervised")
        methods.insert(methods.end(), {{"tam", "tam"}, {"iforest", "iforest"}});
    if (protocol == "few-normals")
        methods.insert(methods.end(), {{"oc-anchored", "oc-anchored"}, {"ggad", "ggad"}});
    if (protocol != "unsupervised")
        methods.push_back({"label-propagation", "label-propagation"});
    for (Method& method : methods) {
        method.name = protocol + ": " + method.name;
        method.protocol = protocol;
    }
    return methods;
}

std::vector<Method> shapesOf(const std::string& encoder)
{
    std::vector<Method> methods;
    for (const char* depth : {"1", "2", "3", "4", "5", "6", "7"})
        for (const char* width : {"16", "32", "64", "128"})
            methods.push_back({std::format("{} {}x{}", encoder, depth, width),
                               encoder,
                               "authors",
                               {{"depth", depth}, {"width", width}}});
    return methods;
}

/// 0 for a model that has none.
int ownEpochsOf(const Method& method)
{
    const Settings settings = findModel(method.model).settings(method.preset, method.settings);
    return settings.values().contains("epochs") ? settings.whole("epochs") : 0;
}

const Run& train(Trainer& trainer, const Method& method, int seed, int mostEpochs)
{
    SettingValues settings = method.settings;
    if (mostEpochs < ownEpochsOf(method))
        settings["epochs"] = std::to_string(mostEpochs);
    const Model& model = findModel(method.model);
    return trainer.train(model, model.settings(method.preset, settings), seed,
                         {.split = method.protocol, .swept = {"seed"}});
}

class Study {
public:
    enum Measure : std::uint8_t {
        Auc,
        AveragePrecision,
        RecallAtK,
        Epochs,
        Seconds,
        ScoringSeconds,
        Parameters,
        CutShort, ///< 1 if it ended only at the study's limit of epochs
        MeasureCount
    };

    Study(fs::path graphs, fs::path out, const QString& only, int mostEpochs)
        : m_graphs(std::move(graphs)), m_out(std::move(out)), m_only(only), m_mostEpochs(mostEpochs)
    {
        fs::create_directories(m_out);
        std::ifstream file(m_out / "runs.tsv");
        for (std::string line;
             std::getline(file, line) && !file.eof();) { // a last line without its end was cut off
            const Words cells = split(line, '\t');
            for (int figure = 0; countOf(cells) == 3 + MeasureCount && figure < MeasureCount; ++figure)
                m_results[{cells[0], cells[1]}][std::stoi(cells[2])].at(figure) =
                    std::stod(cells[3 + figure]);
        }
    }

    void run(const std::string& graph, std::span<const Method> methods, int seed)
    {
        std::optional<Trainer> trainer; // one for all, so that they share DeepWalk
        for (const Method& method : methods) {
            auto& results = m_results[{graph, method.name}];
            const bool isDone = results.contains(seed) &&
                                (results[seed][CutShort] == 0 || results[seed][Epochs] >= m_mostEpochs);
            // Disney has six anomalies, which is too few to learn from.
            if (isDone || !wants(graph + " " + method.name) ||
                (method.protocol == "supervised" && graph == "disney.npz"))
                continue;
            if (!trainer)
                trainer.emplace(projectOf(graph), m_backend, Monitor());
            const Run& done = train(*trainer, method, seed, m_mostEpochs);
            const TestMeasures test =
                testMeasuresOf(*trainer->project().dataset, done).value_or(TestMeasures());
            results[seed] = {
                test.auc,
                test.averagePrecision,
                test.recallAtK,
                1.0 * done.history.epochs(),
                done.summary.seconds,
                done.summary.scoringSeconds,
                static_cast<double>(done.summary.parameters),
                done.history.epochs() == m_mostEpochs && m_mostEpochs < ownEpochsOf(method) ? 1.0 : 0.0};
            std::string line = std::format("{}\t{}\t{}", graph, method.name, seed);
            for (const double figure : results[seed])
                line += std::format("\t{:.8g}", figure);
            std::ofstream(m_out / "runs.tsv", std::ios::app) << '\n' + line + '\n';
            std::cerr << line << '\n';
        }
    }

    void printTable(const Words& graphs, std::span<const Method> methods, Measure figure,
                    const std::string& title)
    {
        std::cout << std::format("\n| {} (seeds) | {} |\n|---|{}\n", title, join(graphs, " | "),
                                 join(Words(graphs.size(), "---|"), ""));
        for (const Method& method : methods) {
            Words cells;
            for (const std::string& graph : graphs) {
                const std::vector<double> values = valuesOf(graph, method, figure, 100);
                cells.push_back(values.empty() ? "not run"
                                               : std::format("{} ({}{})", meanAndSpread(values, 1),
                                                             values.size(), cutsOf(graph, {&method, 1})));
            }
            std::cout << std::format("| {} | {} |\n", method.name, join(cells, " | "));
        }
        Words chances;
        for (const std::string& graph : graphs) {
            const std::vector<Label> labels = projectOf(graph).dataset->nodeLabels();
            chances.push_back(
                std::format("{:.1f}", figure == Auc ? 50 : 100.0 * countAbusive(labels) / countOf(labels)));
        }
        std::cout << std::format("| chance | {} |\n", join(chances, " | "));
    }

    /// Epochs are timed anew, since a study may have been resumed on another machine, or beside other work.
    void printFigure4()
    {
        constexpr int timedEpochs = 80;
        if (!wants("figure-4"))
            return;
        std::cout << "\n| On Pubmed | Epochs | An epoch, ms | Training, s | Scoring, ms | Parameters "
                     "|\n|---|---|---|---|---|---|\n";
        Trainer trainer(projectOf(citations.back()), m_backend, {});
        for (const Method& method : table3()) {
            const double epochs = meanOf(valuesOf(citations.back(), method, Epochs));
            if (!method.settings.empty() || method.preset == "paper" || !(epochs > 0))
                continue;
            const Run& run = train(trainer, method, 1, timedEpochs);
            const double seconds = run.summary.seconds / run.history.epochs();
            std::cout << std::format("| {} | {} | {} | {} | {} | {} |\n", method.name,
                                     withCommas(std::llround(epochs)), roughly(1000 * seconds),
                                     roughly(epochs * seconds), roughly(1000 * run.summary.scoringSeconds),
                                     withCommas(run.summary.parameters));
        }
    }

    void drawFigure3()
    {
        std::vector<FigurePointer> panels;
        for (const std::string& encoder : encoders) {
            std::vector<Run> runs;
            for (const Method& shape : shapesOf(encoder))
                for (const double auc : valuesOf(citations.front(), shape, Auc))
                    runs.push_back({.model = encoder,
                                    .settings = shape.settings,
                                    .testAuc = auc,
                                    .swept = {"depth", "width"}});
            Runs pointers(runs.size());
            std::ranges::transform(runs, pointers.begin(), [](const Run& run) { return &run; });
            if (!runs.empty())
                panels.push_back(sweepFigure(pointers, nullptr));
            std::cout << std::format("\nFig. 3, {}: {}{}\n", encoder, counted(countOf(runs), "run"),
                                     cutsOf(citations.front(), shapesOf(encoder)));
        }
        drawPanels(panels, "figure-3.png");
    }

    /// The raw features, the untrained network, the snapshot nearest to epoch 500, and the kept state.
    void drawFigure2()
    {
        if (exists(m_out / "figure-2.png") || !wants("figure-2"))
            return;
        Trainer trainer(projectOf(citations.front()), m_backend, {});
        const Run& run = trainer.train(findModel("oc-sage"), findModel("oc-sage").settings("authors", {}), 1);
        const auto looks = std::make_shared<const NodeLooks>(trainer.project().dataset, nullptr);
        const std::vector<int> epochs = frameEpochsOf(run);
        const int early = std::ranges::min(epochs, {}, [](int epoch) { return std::abs(epoch - 500); });
        std::vector<FigurePointer> panels;
        std::optional<Frame> frame;
        for (const int epoch : epochs) {
            frame = frameOf(m_backend, trainer.inputs(), run, epoch, frame ? &*frame : nullptr, {});
            if (epoch <= 0 || epoch == early || epoch == run.summary.keptEpoch)
                panels.push_back(frameFigure(run, *frame, looks));
        }
        drawPanels(panels, "figure-2.png");
    }

private:
    bool wants(const std::string& name) const { return m_only.match(qt(name)).hasMatch(); }

    Project projectOf(const std::string& graph) const
    {
        return {std::make_shared<const Dataset>(readGraph(m_graphs / graph, {}))};
    }

    std::vector<double> valuesOf(const std::string& graph, const Method& method, Measure figure,
                                 double factor = 1)
    {
        std::vector<double> values;
        std::ranges::transform(m_results[{graph, method.name}], std::back_inserter(values),
                               [&](const auto& entry) { return factor * entry.second.at(figure); });
        return values;
    }

    /// ", 2 cut at 500 epochs", or nothing.
    std::string cutsOf(const std::string& graph, std::span<const Method> methods)
    {
        std::vector<double> ends;
        for (const Method& method : methods)
            for (const auto& [seed, result] : m_results[{graph, method.name}])
                if (result[CutShort] > 0)
                    ends.push_back(result[Epochs]);
        return ends.empty() ? "" : std::format(", {} cut at {} epochs", ends.size(), std::ranges::min(ends));
    }

    void drawPanels(const std::vector<FigurePointer>& panels, const char* name) const
    {
        constexpr QSize size(400, 380);
        if (panels.empty())
            return;
        QImage image = blankImage({countOf(panels) * size.width(), size.height()}, 1.5, Theme::light());
        QPainter painter(&image);
        for (int place = 0; const auto& panel : panels)
            painter.drawImage(place++ * size.width(), 0, renderFigure(*panel, size, {.pixelRatio = 1.5}));
        painter.end();
        exportImage(image, m_out / name);
    }

    fs::path m_graphs;
    fs::path m_out;
    QRegularExpression m_only;
    int m_mostEpochs;
    CpuBackend m_backend;
    std::map<std::pair<std::string, std::string>, std::map<int, std::array<double, MeasureCount>>> m_results;
};

void run(const Words& words)
{
    if (words.size() < 2 || words.size() > 5)
        throw InputError("Usage: scripts/bench ocgnn GRAPHS OUT [SEEDS [ONLY [MOST_EPOCHS]]], where ONLY is "
                         "a pattern such as 'cora.* oc-gcn,'");
    const Platform platform(false);
    const int seeds = words.size() > 2 ? std::stoi(words[2]) : 10;
    Study study(words[0], words[1], words.size() > 3 ? qt(words[3]) : QString(),
                words.size() > 4 ? std::stoi(words[4]) : std::numeric_limits<int>::max());
    const std::span otherProtocols = std::span(protocols).subspan(1);
    for (int seed = 1; seed <= seeds; ++seed) {
        for (const std::string& protocol : otherProtocols)
            for (const std::string& graph : anomalyGraphs)
                study.run(graph, methodsUnder(protocol), seed);
        for (const std::string& graph : citations)
            study.run(graph, table3(), seed);
    }
    study.drawFigure2();
    for (const std::string& encoder : encoders)
        for (int seed = 1; seed <= seeds; ++seed)
            study.run(citations.front(), shapesOf(encoder), seed);

    for (const std::string& protocol : otherProtocols) {
        study.printTable(anomalyGraphs, methodsUnder(protocol), Study::Auc, "Test AUC, %");
        study.printTable(anomalyGraphs, methodsUnder(protocol), Study::AveragePrecision,
                         "Average precision, %");
    }
    study.printTable(citations, table3(), Study::Auc, "Test AUC, %");
    study.printFigure4();
    study.drawFigure3();
}

} // namespace

int main(int count, char** words)
{
    return runBenchmark(count, words, run);
}
