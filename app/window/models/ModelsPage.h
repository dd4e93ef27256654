#pragma once

#include <QWidget>

class QButtonGroup;
class QMenu;
class QStackedWidget;

namespace lockstep {

class ComparePane;
class ComponentsPane;
class Document;
class EmbeddingPane;
class EpochBar;
class FigureView;
class RunsPane;

/// The researcher's workspace: the runs, the current one's embedding or components, and the chosen ones'
/// curves, which grow as they train. One epoch cursor runs through all.
class ModelsPage : public QWidget {
    Q_OBJECT

public:
    /// Adds its actions to the menu.
    ModelsPage(Document& document, QMenu& menu);

signals:
    /// The user chose a seller or a reviewer here, to see its case.
    void caseWanted();
    /// Something was started whose results show here.
    void attentionWanted();

protected:
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showCursor();

    Document& m_document;
    RunsPane* m_runs;
    QButtonGroup* m_centres;
    QButtonGroup* m_thirds;
    QStackedWidget* m_centre;
    EmbeddingPane* m_embedding;
    ComponentsPane* m_components;
    ComparePane* m_comparison;
    FigureView* m_radius;
    FigureView* m_auc;
    FigureView* m_third; ///< the loss, or whichever figure is chosen in its place
    EpochBar* m_epochs;
};

} // namespace lockstep
