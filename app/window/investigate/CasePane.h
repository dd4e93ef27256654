#pragma once

#include <QWidget>

class QPushButton;
class QStackedWidget;

namespace lockstep {

class CaseActions;
class CaseFeed;
class Document;
class FigureView;

/// The middle of Investigate: the reasons, the core or the matrix, the timeline and the reviews.
class CasePane : public QWidget {
    Q_OBJECT

public:
    CasePane(Document& document, CaseFeed& feed, CaseActions& actions);

private:
    QWidget* makeToolbar(CaseActions& actions);
    void connectGraph(FigureView& view);
    void connectTimeline();
    void showCase();
    void showMarks();

    Document& m_document;
    CaseFeed& m_feed;
    FigureView* m_core;
    FigureView* m_matrix;
    FigureView* m_timeline;
    QStackedWidget* m_graphs;
    QPushButton* m_coreButton;
    QPushButton* m_matrixButton;
    QPushButton* m_historyButton;
    QPushButton* m_brushButton;
    QPushButton* m_correctButton;
    bool m_wantsMatrix = false;
};

} // namespace lockstep
