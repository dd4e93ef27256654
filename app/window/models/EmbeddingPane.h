#pragma once

#include "app/figures/EmbeddingFigures.h"
#include "app/window/state/WorkerQueue.h"

#include <QWidget>

class QLineEdit;

namespace lockstep {

class AttributionLabel;
class Document;
class FigureView;

/// One run's t-SNE and sphere at the cursor's epoch, with a node to follow. The frames are drawn in the
/// background, in order, once the pane is on show.
class EmbeddingPane : public QWidget {
    Q_OBJECT

public:
    explicit EmbeddingPane(Document& document);

    /// The run may be null.
    void showRun(std::shared_ptr<const Run> run, int epoch);
    /// Whether it shows the frame of its epoch, and is not still drawing that.
    bool hasCaughtUp() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The frames that there are to draw, up to the cursor.
    std::vector<int> epochsUpToCursor() const;
    void follow(std::optional<int> node);
    void followId();
    void drawNextFrame();
    void refresh();

    Document& m_document;
    FigureView* m_map;
    FigureView* m_sphere;
    QLineEdit* m_id;
    AttributionLabel* m_attribution;
    std::shared_ptr<const Run> m_run;
    int m_epoch = 0;
    std::optional<int> m_followed;
    LooksPointer m_looks;
    std::map<int, std::shared_ptr<const Frame>> m_frames; ///< of the run, by epoch
    std::shared_ptr<std::optional<ModelInputs>> m_inputs; ///< only the background thread uses it
    bool m_hasFailed = false;
    QString m_drawn; ///< what the figures were made from, since most updates of a run change none of it
    WorkerQueue m_worker{this};
};

} // namespace lockstep
