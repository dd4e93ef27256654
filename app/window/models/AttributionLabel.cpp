#include "app/window/models/AttributionLabel.h"

#include "app/common/QtText.h"
#include "app/window/dialogs/Failures.h"
#include "core/base/Text.h"
#include "core/compute/cpu/CpuBackend.h"
#include "core/training/SavedModel.h"

namespace lockstep {
namespace {

/// "age (31%), x7 (12%)".
QString listOfCauses(std::span<const Attribution::Cause> causes,
                     const std::function<std::string(int)>& nameOf)
{
    constexpr int mostShown = 4;
    QStringList items;
    for (const auto& [index, effect] : causes.first(std::min(countOf(causes), mostShown)))
        items.append(
            QString("%1 (%2%)")
                .arg(usersText(shortened(nameOf(index), 50)), QString::number(qRound(100 * effect))));
    return items.empty() ? AttributionLabel::tr("none by itself") : items.join(", ");
}

QString describeAttribution(const Attribution& found, ModelInputs& inputs)
{
    const std::vector<std::string> names = inputs.featureNames();
    return (found.distance > found.radius
                ? AttributionLabel::tr("Outside the sphere: %1 from the centre, with a radius of %2.")
                : AttributionLabel::tr("Inside the sphere: %1 from the centre, with a radius of %2."))
               .arg(found.distance, 0, 'g', 3)
               .arg(found.radius, 0, 'g', 3) +
           AttributionLabel::tr("\nNearer with a usual value of: %1\nNearer without the neighbour: %2")
               .arg(listOfCauses(found.features, [&](int column) { return names[column]; }),
                    listOfCauses(found.neighbours, [&](int node) { return inputs.dataset().nodeId(node); }));
}

} // namespace

AttributionLabel::AttributionLabel()
{
    setObjectName("attribution");
    setProperty("look", "small");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setToolTip(tr("For the kept epoch. Each share is how much of the distance goes when that one feature has "
                  "the mean of its kind, or that one edge is cut."));
    hide();
}

void AttributionLabel::explain(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const Run> run,
                               std::optional<int> node)
{
    if (!run || !canApply(*run))
        node.reset();
    if (std::tie(dataset, run, node) == std::tie(m_dataset, m_run, m_node))
        return;
    if (dataset != m_dataset)
        m_inputs = std::make_shared<ModelInputs>(dataset);
    std::tie(m_dataset, m_run, m_node) = std::tuple(std::move(dataset), std::move(run), node);
    m_worker.abandon();
    setVisible(node.has_value());
    if (!node)
        return;
    setText(tr("Looking for what puts it there…\n\n"));
    m_worker.start(
        [this, inputs = m_inputs, own = m_run, followed = *node](const WorkerQueue::Job& job) {
            CpuBackend backend;
            job.deliver(
                [this, words = describeAttribution(attribute(backend, *inputs, *own, followed, job.progress),
                                                   *inputs)] { setText(words); });
        },
        reportFailure(this, tr("Explain the node")));
}

} // namespace lockstep
