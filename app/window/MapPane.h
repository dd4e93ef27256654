#pragma once

#include "app/figures/MapFigure.h"
#include "app/window/state/Lane.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace lockstep {

class Document;
class FigureView;

/// A t-SNE map with its choice of colouring and its lasso, tied to the selection.
class MapPane : public QWidget {
    Q_OBJECT

public:
    /// The name is the key of its view state. The map is of the current runs, until a run is chosen.
    MapPane(Document& document, const QString& name, bool plainWords);

    void chooseRun(std::optional<int> id);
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
    bool m_plainWords;
    std::optional<int> m_runId;
    FigureView* m_view;
    QComboBox* m_colourings; ///< each holds a colouring's key, or a run's id
    QPushButton* m_similar;
    QWidget* m_controls;
    std::vector<int> m_highlighted;
    const Run* m_drawn = nullptr; ///< so that epochs of other runs do not redraw the map
    Lane m_lane{this};
};

} // namespace lockstep
