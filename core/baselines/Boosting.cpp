#include "core/baselines/Boosting.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/base/Text.h"

#include <xgboost/c_api.h>

#include <format>
#include <map>

namespace lockstep {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;

/// XGBoost's numbers for what to predict.
enum class Prediction { Logits = 1, PathContributions = 3 };

/// Rows go to XGBoost in blocks, since it copies them into a form twice the size.
constexpr int rowsPerBlock = 8192;

void check(int status)
{
    if (status != 0)
        throw Error(std::string("XGBoost failed: ") + XGBGetLastError());
}

Handle dataOf(const Matrix& features, std::span<const int> rows)
{
    std::vector<float> values;
    values.reserve(area(countOf(rows), features.columns));
    for (const int row : rows)
        std::ranges::copy(features.row(row), std::back_inserter(values));
    DMatrixHandle data = nullptr;
    check(XGDMatrixCreateFromMat_omp(values.data(), rows.size(), features.columns, NAN, &data, 1));
    return {data, XGDMatrixFree};
}

/// A row of the result per row of the data.
std::vector<float> predict(const Handle& booster, const Handle& data, Prediction kind)
{
    const std::string request = std::format(
        R"({{"type": {}, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": true}})",
        static_cast<int>(kind));
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    check(XGBoosterPredictFromDMatrix(booster.get(), data.get(), request.c_str(), &shape, &dimensions,
                                      &values));
    return {values, values + std::reduce(shape, shape + dimensions, bst_ulong{1}, std::multiplies())};
}

/// The folds share out the threads, so each has one, and results do not depend on their number.
std::map<std::string, std::string> parametersOf(const BoostingOptions& options, RandomKey key)
{
    std::vector<std::string> constraints;
    constraints.reserve(options.rising.size());
    for (const bool rises : options.rising)
        constraints.emplace_back(rises ? "1" : "0");
    return {{"objective", "binary:logistic"},
            {"nthread", "1"},
            {"verbosity", "0"},
            {"seed", std::to_string(key.below(0, 1'000'000'000))},
            {"seed_per_iteration", "1"}, // its generator belongs to the thread, and a fold changes threads
            {"max_depth", std::to_string(options.depth)},
            {"eta", std::format("{}", options.learningRate)},
            {"base_score", "0.5"},
            {"max_bin", "64"},
            {"min_child_weight", "0.5"},
            {"subsample", "0.8"},
            {"colsample_bynode", "0.3"},
            {"monotone_constraints", "(" + join(constraints, ",") + ")"}};
}

} // namespace

struct CrossFittedTrees::Fold {
    Handle taught;
    Handle watched;
    Handle booster{nullptr, XGBoosterFree};
};

CrossFittedTrees::CrossFittedTrees(const Matrix& features, std::span<const std::string> ids,
                                   std::span<const Label> taught, std::span<const Label> watched,
                                   const BoostingOptions& options, RandomKey key)
    : m_features(features), m_isTaught(features.rows)
{
    for (const std::string& id : ids)
        m_foldOf.push_back(key.fork(id).below(0, foldCount));
    for (const Label& label : taught)
        m_isTaught[label.entity] = true;
    for (const Label& label : watched)
        m_watched.push_back(label.entity);

    for (int index = 0; index < foldCount; ++index) {
        std::vector<int> rows;
        std::vector<float> outcomes;
        for (const Label& label : taught) {
            if (m_foldOf[label.entity] != index) {
                rows.push_back(label.entity);
                outcomes.push_back(label.abusive ? 1 : 0);
            }
        }
        Fold& fold = m_folds.emplace_back(Fold{dataOf(features, rows), dataOf(features, m_watched)});
        check(XGDMatrixSetFloatInfo(fold.taught.get(), "label", outcomes.data(), outcomes.size()));
        const std::array cached{fold.taught.get(), fold.watched.get()};
        BoosterHandle booster = nullptr;
        check(XGBoosterCreate(cached.data(), cached.size(), &booster));
        fold.booster.reset(booster);
        for (const auto& [name, value] : parametersOf(options, key.fork(index)))
            check(XGBoosterSetParam(booster, name.c_str(), value.c_str()));
    }
}

CrossFittedTrees::~CrossFittedTrees() = default;

void CrossFittedTrees::grow()
{
    parallelFor(foldCount, 1, [&](int index, int) {
        check(XGBoosterUpdateOneIter(m_folds[index].booster.get(), m_rounds, m_folds[index].taught.get()));
    });
    ++m_rounds;
}

/// `predictRows(fold)` gives that fold's logits for the rows.
template <typename Predict>
std::vector<float> CrossFittedTrees::combine(std::span<const int> rows, Predict predictRows) const
{
    std::array<std::vector<float>, foldCount> byFold;
    parallelFor(foldCount, 1, [&](int index, int) { byFold.at(index) = predictRows(m_folds[index]); });
    std::vector<float> logits(m_features.rows);
    for (int place = 0; place < countOf(rows); ++place) {
        const int row = rows[place];
        for (int index = 0; index < foldCount; ++index)
            if (!m_isTaught[row] || index == m_foldOf[row])
                logits[row] += byFold.at(index)[place] / (m_isTaught[row] ? 1.0F : float{foldCount});
    }
    return logits;
}

std::vector<float> CrossFittedTrees::logits() const
{
    const std::vector<int> rows = indicesUpTo(m_features.rows);
    return combine(rows, [&](const Fold& fold) {
        std::vector<float> logits;
        for (int begin = 0; begin < countOf(rows); begin += rowsPerBlock) {
            const auto block = std::span(rows).subspan(begin, std::min(rowsPerBlock, countOf(rows) - begin));
            std::ranges::copy(predict(fold.booster, dataOf(m_features, block), Prediction::Logits),
                              std::back_inserter(logits));
        }
        return logits;
    });
}

std::vector<float> CrossFittedTrees::watchedLogits() const
{
    return combine(m_watched,
                   [](const Fold& fold) { return predict(fold.booster, fold.watched, Prediction::Logits); });
}

Matrix CrossFittedTrees::contributions() const
{
    const int columns = m_features.columns;
    const Groups rowsByFold(m_foldOf, foldCount);
    Matrix result(m_features.rows, columns);
    parallelFor(foldCount, 1, [&](int index, int) {
        for (std::span<const int> rest = rowsByFold[index]; !rest.empty();) {
            const auto block = rest.first(std::min(rowsPerBlock, countOf(rest)));
            const std::vector<float> parts =
                predict(m_folds[index].booster, dataOf(m_features, block), Prediction::PathContributions);
            for (int place = 0; place < countOf(block); ++place) // each row ends in the bias
                std::copy_n(&parts[area(place, columns + 1)], columns, result.row(block[place]).begin());
            rest = rest.subspan(block.size());
        }
    });
    return result;
}

} // namespace lockstep
