#include "core/tensor/CpTargets.h"

namespace lockstep {

DeviceTarget::DeviceTarget(Backend& backend, EpochMetrics& readings, const Target& target,
                           const DeviceMatrix& factor, float labelWeight, bool wholeVotes)
    : m_backend(backend),
      m_kind(target.kind),
      m_suffix(target.suffix()),
      m_factor(factor),
      m_slopes(backend.zeros(factor.columns, 1)),
      m_logits(backend.zeros(factor.rows, 1))
{
    const std::vector<Label> given = trainingLabels(target.labels);
    const int abusive = countAbusive(given);
    std::vector<float> votes(factor.rows);
    for (const Label& label : given) {
        const float weight = labelWeight * static_cast<float>(given.size()) / 2 /
                             static_cast<float>(label.abusive ? abusive : countOf(given) - abusive);
        votes[label.entity] =
            (label.abusive ? 1.0F : -1.0F) * (wholeVotes ? std::max(1.0F, std::round(weight)) : weight);
    }
    m_operands = {backend.zeros(1, factor.columns + 1), backend.upload(votes)};

    for (const auto& [part, labels] : {std::pair{"training", given},
                                       {"validation", labelsIn(target.labels, {Part::Validation})},
                                       {"held_out", labelsIn(target.labels, {Part::HeldOut})}}) {
        if (!hasBothClasses(labels))
            continue;
        const auto [positives, negatives] = entitiesByClass(labels);
        m_measured.push_back({part + ("_auc_" + target.name()), backend.upload(positives),
                              backend.upload(negatives), readings.add()});
    }
}

void DeviceTarget::computeLogits()
{
    m_backend.copy(m_operands.coefficients, m_slopes);
    m_backend.multiply(m_factor, m_slopes, Transposed::Neither, m_logits);
}

void DeviceTarget::augment(Draw draw)
{
    if (m_operands.omegas.empty())
        m_operands.omegas = m_backend.zeros<float>(m_factor.rows);
    computeLogits();
    m_backend.polyaGamma(m_logits.values, m_operands.coefficients.row(0) + m_factor.columns, m_operands.votes,
                         draw, m_operands.omegas);
}

std::vector<float> DeviceTarget::scores(bool withIntercept)
{
    computeLogits();
    std::vector<float> logits = m_backend.download(m_logits.values);
    const float intercept = withIntercept ? m_backend.download(m_operands.coefficients.values).back() : 0;
    for (float& logit : logits)
        logit += intercept;
    return logits;
}

void DeviceTarget::measure(std::span<const float> scores)
{
    if (scores.empty())
        computeLogits();
    else
        m_backend.copy(scores, m_logits.values);
    for (const LabelledRows& rows : m_measured)
        m_backend.auc(m_logits.values, rows.abusive, rows.honest, rows.auc);
}

void DeviceTarget::addTo(EpochRecord& record, const EpochMetrics& readings) const
{
    for (const LabelledRows& rows : m_measured)
        record.emplace_back(rows.metric, readings[rows.auc]);
}

} // namespace lockstep
