#include "core/baselines/Outliers.h"

#include "core/base/Sequences.h"

#include <Eigen/Core>
#include <svm.h>

#include <memory>
#include <mutex>

namespace lockstep {
namespace {

constexpr double cacheMegabytes = 100;
constexpr double nuMargin = 1e-6; ///< at ν = 0 or 1, LIBSVM's offset is infinite

/// f(x) = Σ αᵢ exp(−γ ‖x − sᵢ‖²) − ρ, over the support vectors sᵢ.
struct Boundary {
    Eigen::MatrixXd vectors; ///< a row each; stored by column, so that a point's zeros can be skipped
    Eigen::ArrayXd squaredLengths;
    Eigen::ArrayXd weights;
    double gamma = 1;
    double offset = 0;

    double decisionValue(std::span<const float> point) const
    {
        Eigen::ArrayXd products = Eigen::ArrayXd::Zero(weights.size());
        double squaredLength = 0;
        for (int column = 0; column < countOf(point); ++column) {
            if (const double value = point[column]; value != 0) {
                products += value * vectors.col(column).array();
                squaredLength += value * value;
            }
        }
        const auto squaredDistances = (squaredLengths + squaredLength - 2 * products).max(0.0);
        return (weights * (-gamma * squaredDistances).exp()).sum() - offset;
    }
};

/// scikit-learn's "scale": 1 / (columns × the variance of all entries).
double defaultGamma(const Matrix& rows)
{
    const double mean = std::accumulate(rows.values.begin(), rows.values.end(), 0.0) /
                        static_cast<double>(rows.values.size());
    double squares = 0;
    for (const float value : rows.values)
        squares += (value - mean) * (value - mean);
    return squares > 0 ? rows.rows / squares : 1;
}

/// LIBSVM's form: the nonzero entries, numbered from 1, and then −1.
std::vector<svm_node> nodesOf(std::span<const float> point)
{
    std::vector<svm_node> nodes;
    for (int column = 0; column < countOf(point); ++column)
        if (point[column] != 0)
            nodes.push_back({column + 1, point[column]});
    nodes.push_back({-1, 0});
    return nodes;
}

Boundary solve(const Matrix& rows, const SvmOptions& options)
{
    static std::once_flag silenced;
    std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });

    std::vector<std::vector<svm_node>> nodes(rows.rows);
    std::vector<svm_node*> starts(rows.rows);
    for (int row = 0; row < rows.rows; ++row) {
        nodes[row] = nodesOf(rows.row(row));
        starts[row] = nodes[row].data();
    }
    std::vector<double> labels(rows.rows, 1);
    const svm_problem problem{rows.rows, labels.data(), starts.data()};
    const svm_parameter parameters{.svm_type = ONE_CLASS,
                                   .kernel_type = RBF,
                                   .gamma = options.gamma > 0 ? options.gamma : defaultGamma(rows),
                                   .cache_size = cacheMegabytes,
                                   .eps = 1e-3,
                                   .nu = std::clamp(options.nu, nuMargin, 1 - nuMargin),
                                   .shrinking = 1};
    const std::unique_ptr<svm_model, void (*)(svm_model*)> model(
        svm_train(&problem, &parameters), [](svm_model* owned) { svm_free_and_destroy_model(&owned); });

    Boundary boundary{.gamma = parameters.gamma, .offset = model->rho[0]};
    boundary.weights = Eigen::Map<const Eigen::ArrayXd>(model->sv_coef[0], model->l);
    boundary.vectors.setZero(model->l, rows.columns);
    boundary.squaredLengths.setZero(model->l);
    for (int vector = 0; vector < model->l; ++vector) {
        for (const svm_node* node = model->SV[vector]; node->index > 0; ++node) {
            boundary.vectors(vector, node->index - 1) = node->value;
            boundary.squaredLengths[vector] += node->value * node->value;
        }
    }
    return boundary;
}

} // namespace

FittedDetector fitOneClassSvm(const Matrix& points, std::span<const int> training, const SvmOptions& options,
                              RandomKey key, const Progress& progress)
{
    progress.checkpoint("Fitting the boundary", 0);
    std::vector<int> rows(training.begin(), training.end());
    if (countOf(rows) > options.mostRows) {
        RandomStream(key).shuffle(rows);
        rows.resize(options.mostRows);
    }
    if (rows.empty())
        return {[&points] { return std::vector<float>(points.rows); }};

    Boundary boundary = solve(rowsOf(points, rows), options);
    progress.checkpoint("Fitting the boundary", 1);

    FittedDetector detector{.parameters = boundary.vectors.size() + boundary.weights.size() + 1};
    detector.score = [&points, boundary = std::move(boundary), progress] {
        return scoreRows(points, progress,
                         [&](std::span<const float> point) { return -boundary.decisionValue(point); });
    };
    return detector;
}

} // namespace lockstep
