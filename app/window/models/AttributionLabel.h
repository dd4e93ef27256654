#pragma once

#include "app/window/state/WorkerQueue.h"
#include "core/training/ModelInputs.h"

#include <QLabel>

namespace lockstep {

struct Run;

/// Says how far a node lies from the centre, and which features and neighbours put it there. It works that
/// out in the background.
class AttributionLabel : public QLabel {
    Q_OBJECT

public:
    AttributionLabel();

    /// It hides itself without a node, or for a run that has no sphere to place one in.
    void explain(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const Run> run,
                 std::optional<int> node);

private:
    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const Run> m_run;
    std::optional<int> m_node;
    std::shared_ptr<ModelInputs> m_inputs; ///< only the background thread uses it
    WorkerQueue m_worker{this};
};

} // namespace lockstep
