#include "core/tensor/ExcessCp.h"

#include "core/base/Parallel.h"
#include "core/base/Stopwatch.h"
#include "core/project/EpochAucs.h"
#include "core/tensor/ExcessComponent.h"

#include <Eigen/Cholesky>

namespace lockstep {
namespace {

/// Each entity's part in the components that it has any in: ln(1 + the nats that they explain of its visits).
/// Its last part is that in the offset, which is a component too: ln(1 + its visits in the tensor).
using Parts = std::vector<std::vector<std::pair<int, float>>>;

/// A logistic regression on those. Without labels, the offset's slope is 0 and each other is 1, which are
/// also the means of their priors.
class Regression {
public:
    explicit Regression(int components) : m_prior(Eigen::VectorXd::Ones(components + 2))
    {
        m_prior.tail(2).setZero();
        m_coefficients = m_prior;
    }

    float logitOf(const Parts& parts, int entity) const
    {
        double logit = m_coefficients[m_coefficients.size() - 1];
        for (const auto& [component, part] : parts[entity])
            logit += m_coefficients[component] * part;
        return static_cast<float>(logit);
    }

    std::vector<float> logits(const Parts& parts) const
    {
        std::vector<float> all(parts.size());
        for (int entity = 0; entity < countOf(all); ++entity)
            all[entity] = logitOf(parts, entity);
        return all;
    }

    /// One step of Newton's method, with a floor on the curvature. The two classes weigh the same.
    void step(const Parts& parts, std::span<const Label> labels)
    {
        const auto last = m_coefficients.size() - 1;
        Eigen::MatrixXd curvature = Eigen::MatrixXd::Identity(last + 1, last + 1);
        Eigen::VectorXd gradient = m_prior - m_coefficients;
        curvature(last, last) = 1e-3;
        gradient[last] = 0;
        const int abusive = countAbusive(labels);
        for (const Label& label : labels) {
            const double weight =
                0.5 * countOf(labels) / (label.abusive ? abusive : countOf(labels) - abusive);
            const double chance = 1 / (1 + std::exp(-double{logitOf(parts, label.entity)}));
            auto row = parts[label.entity];
            row.emplace_back(static_cast<int>(last), 1.0F);
            for (const auto& [one, value] : row) {
                gradient[one] += weight * ((label.abusive ? 1 : 0) - chance) * value;
                for (const auto& [other, otherValue] : row)
                    curvature(one, other) +=
                        weight * std::max(chance * (1 - chance), 0.05) * value * otherValue;
            }
        }
        m_coefficients += curvature.llt().solve(gradient);
    }

    Matrix coefficients() const
    {
        Matrix row(1, static_cast<int>(m_coefficients.size()));
        std::ranges::transform(m_coefficients, row.values.begin(),
                               [](double value) { return static_cast<float>(value); });
        return row;
    }

private:
    Eigen::VectorXd m_prior;
    Eigen::VectorXd m_coefficients; ///< the slopes, then the intercept
};

class ExcessModel {
public:
    ExcessModel(const SlotTensor& slots, const ReviewLog& log, std::vector<Target> targets)
        : m_slots(slots), m_log(log), m_targets(std::move(targets)), m_rates(slots.cells.size())
    {
        std::ranges::transform(slots.cells, m_rates.begin(), &SlotTensor::Cell::chance);
    }

    void bearComponents(int rank, const Progress& progress)
    {
        constexpr int triesPerComponent = 5;
        constexpr int stepsAtBirth = 10;
        const std::vector<float> residuals = m_slots.residuals(progress);
        std::vector<double> gains;
        int tries = 0;
        for (const int slot : descendingOrder(residuals)) {
            if (residuals[slot] <= 0 || tries == triesPerComponent * rank)
                break;
            if (isExplained(slot))
                continue;
            progress.checkpoint("Starting components", 1.0 * tries++ / (triesPerComponent * rank));
            ExcessComponent component(m_slots, slot);
            for (int step = 0; step < stepsAtBirth; ++step)
                component.step(m_rates);
            if (const double gain = component.gain(m_rates); gain > leastLiveWeight) {
                m_components.push_back(std::move(component));
                gains.push_back(gain);
            } else {
                component.leave(m_rates);
            }
        }
        std::vector<int> order = descendingOrder(gains);
        for (; countOf(order) > rank; order.pop_back())
            m_components[order.back()].leave(m_rates);
        m_components = gather(m_components, order);
        for (const Target& target : m_targets)
            m_components.push_back(componentFor(target));
        m_regressions.assign(m_targets.size(), Regression(countOf(m_components)));
    }

    EpochRecord runEpoch()
    {
        double loss = countOf(m_rates); // chance expects each account's own number of visits
        for (ExcessComponent& component : m_components) {
            component.step(m_rates);
            loss += component.mass();
        }
        loss -= parallelSum(countOf(m_rates), 1 << 14, [&](int begin, int end) {
            return std::transform_reduce(m_rates.begin() + begin, m_rates.begin() + end, 0.0, std::plus(),
                                         [](double rate) { return std::log(rate); });
        });
        EpochRecord record{{"loss", loss / std::max(countOf(m_rates), 1)}};
        for (int index = 0; index < countOf(m_targets); ++index) {
            const Target& target = m_targets[index];
            const Parts parts = partsOf(target.kind);
            const std::vector<Label> taught = trainingLabels(target.labels);
            m_regressions[index].step(parts, taught);
            const std::vector<float> logits = m_regressions[index].logits(parts);
            addAuc("training", target.name(), taught, logits, record);
            addAuc("validation", target.name(), labelsIn(target.labels, {Part::Validation}), logits, record);
            addAuc("held_out", target.name(), labelsIn(target.labels, {Part::HeldOut}), logits, record);
        }
        return record;
    }

    CpResult result(const ReviewTensor& tensor) const
    {
        CpResult result;
        inParallel({[&] { result.factors = factorsIn(tensor); },
                    [&] {
                        for (const Kind kind : allKinds)
                            result.scores[kind] = Regression(countOf(m_components)).logits(partsOf(kind));
                    }});
        for (int index = 0; index < countOf(m_targets); ++index) {
            const Target& target = m_targets[index];
            result.targets[target.name()] = m_regressions[index].coefficients();
            (target.abuse.empty() ? result.scores[target.kind]
                                  : result.otherScores[target.kind]["score" + target.suffix()]) =
                m_regressions[index].logits(partsOf(target.kind));
        }
        return result;
    }

private:
    bool isExplained(int slot) const
    {
        const auto explained = std::ranges::count_if(
            m_slots.bySlot[slot], [&](int cell) { return m_rates[cell] > 2 * m_slots.cells[cell].chance; });
        return 3 * explained > countOf(m_slots.bySlot[slot]);
    }

    ExcessComponent componentFor(const Target& target) const
    {
        std::vector<bool> isAbusive(m_log.count(target.kind));
        std::vector<bool> isHonest = isAbusive;
        for (const Label& label : trainingLabels(target.labels))
            (label.abusive ? isAbusive : isHonest)[label.entity] = true;
        const bool ofSellers = target.kind == Kind::Seller;
        std::vector<int> accounts;
        for (const SlotTensor::Cell& cell : m_slots.cells)
            if (isAbusive[m_log.column(target.kind)[cell.review]] &&
                (!ofSellers || m_slots.slots[cell.slot].isPraise))
                accounts.push_back(cell.account);
        ExcessComponent::Barred barred;
        (ofSellers ? barred.sellers : barred.accounts) = std::move(isHonest);
        return {m_slots, accounts, std::move(barred)};
    }

    Parts partsOf(Kind kind) const
    {
        Parts parts(m_log.count(kind));
        for (int index = 0; index < countOf(m_components); ++index) {
            for (const auto& [place, rate] : m_components[index].shares()) {
                const SlotTensor::Cell& cell = m_slots.cells[place];
                if (kind == Kind::Seller && !m_slots.slots[cell.slot].isPraise)
                    continue;
                auto& own = parts[m_log.column(kind)[cell.review]];
                if (own.empty() || own.back().first != index)
                    own.emplace_back(index, 0.0F);
                own.back().second +=
                    static_cast<float>(rate / m_rates[place] * std::log(m_rates[place] / cell.chance));
            }
        }
        for (const SlotTensor::Cell& cell : m_slots.cells) {
            if (kind == Kind::Seller && !m_slots.slots[cell.slot].isPraise)
                continue;
            auto& own = parts[m_log.column(kind)[cell.review]];
            if (own.empty() || own.back().first != countOf(m_components))
                own.emplace_back(countOf(m_components), 0.0F);
            ++own.back().second;
        }
        for (auto& own : parts)
            for (auto& part : own)
                part.second = std::log1p(part.second);
        return parts;
    }

    CpFactors factorsIn(const ReviewTensor& tensor) const
    {
        const int count = std::max(countOf(m_components), 1);
        CpFactors factors{.weights = Matrix(1, count + 1)};
        for (const ReviewTensor::Mode& mode : tensor.modes) {
            Matrix& factor = factors.modes.emplace_back(mode.size, count);
            std::vector<float> largest(count, 1e-30F);
            for (int index = 0; index < countOf(m_components); ++index)
                for (const auto& [cell, rate] : m_components[index].shares())
                    if (const std::optional<int> place = placeIn(tensor.reviews, m_slots.cells[cell].review))
                        largest[index] = std::max(largest[index], factor(mode.rows[*place], index) +=
                                                                  static_cast<float>(rate / m_rates[cell]));
            for (int row = 0; row < factor.rows; ++row)
                std::ranges::transform(
                    factor.row(row), largest, factor.row(row).begin(),
                    [](float own, float most) { return own > 0 ? std::sqrt(own / most) : 0; });
        }
        for (int index = 0; index < countOf(m_components); ++index)
            factors.weights.values[index] =
                static_cast<float>(std::max(m_components[index].gain(m_rates), 0.0));
        return factors;
    }

    const SlotTensor& m_slots;
    const ReviewLog& m_log;
    std::vector<Target> m_targets;
    std::vector<double> m_rates; ///< by cell
    std::vector<ExcessComponent> m_components;
    std::vector<Regression> m_regressions; ///< by target
};

} // namespace

CpResult trainExcessCp(const SlotTensor& slots, const ReviewTensor& tensor, const ReviewLog& log,
                       const Labels& labels, const ExcessOptions& options, const EpochObserver& observer,
                       const Progress& progress)
{
    const Stopwatch stopwatch;
    ExcessModel model(slots, log, targetsOf(labels));
    model.bearComponents(options.rank, progress);
    TrainingSummary summary;
    std::pair<double, int> lowest(INFINITY, 0); // a loss, and its epoch
    while (summary.ending == Ending::Running) {
        const EpochRecord record = model.runEpoch();
        lowest = std::min(lowest, {record.front().second, ++summary.keptEpoch});
        summary.ending = endingAfter(observer(record), options.epochs - summary.keptEpoch,
                                     summary.keptEpoch - lowest.second, options.patience);
    }
    CpResult result = model.result(tensor);
    result.summary = summary;
    result.summary.seconds = stopwatch.seconds();
    return result;
}

} // namespace lockstep
