#pragma once

#include "app/figures/MapFigure.h"
#include "app/window/state/WorkerQueue.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace lockstep {

class Document;
class FigureView;

/// The t-SNE map of the current analysis, with its choice of colouring and its lasso, tied to the selection.
class MapPane : public QWidget {
    Q_OBJECT

public:
    explicit MapPane(Document& document);

    /// In place of the selection's nodes, until that changes. Marked accounts go before either.
    void highlight(std::vector<int> nodes);
    /// Makes a shortlist of those nearest to the selected seller or reviewer.
    void findSimilar();

private:
    const Run* run() const;
    void offerColourings();
    void refresh();
    void showSelection();

    Document& m_document;

    FigureView* m_view;
    QComboBox* m_colourings; ///< each holds a colouring's key, or a run's id
    QPushButton* m_similar;
    QWidget* m_controls;
    std::vector<int> m_highlighted;
    const Run* m_drawn = nullptr; ///< so that epochs of other runs do not redraw the map
    WorkerQueue m_worker{this};
};

} // namespace lockstep
