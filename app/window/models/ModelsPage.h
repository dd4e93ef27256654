#pragma once

#include <QWidget>

class QLabel;
class QListView;
class QStackedWidget;

namespace lockstep {

class ComponentsPane;
class Document;
class FigureView;
class MapPane;
class RunsModel;

/// The researcher's workspace: the runs, and the chosen one's embedding or components, and its curves, which
/// grow as it trains.
class ModelsPage : public QWidget {
    Q_OBJECT

public:
    explicit ModelsPage(Document& document);

signals:
    /// The user chose a seller or a reviewer here, to see its case.
    void caseWanted();

private:
    void refresh();

    Document& m_document;
    RunsModel* m_runs;
    QListView* m_list;
    QLabel* m_details;
    QStackedWidget* m_centre;
    MapPane* m_map;
    ComponentsPane* m_components;
    FigureView* m_radius;
    FigureView* m_auc;
    FigureView* m_loss;
};

} // namespace lockstep
