#pragma once

#include <QStackedWidget>

class QLabel;
class QMainWindow;

namespace lockstep {

class Actions;
class CaseActions;
class CaseFeed;
class Document;
class MapPane;
class OwnCaseActions;
class QueuePane;
class ReviewPane;
class TeamActions;
class VerdictPane;

/// The analyst's workspace: the queue, the case, its verdict, and the map where there is room for it.
class InvestigatePage : public QStackedWidget {
    Q_OBJECT

public:
    /// It adds what it can do to the window's menus.
    InvestigatePage(Document& document, Actions& actions, QMainWindow& window);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeWaitingPage(QAction& analyse);
    void addToMenus(Actions& actions);
    void refresh();
    void fitMap();

    Document& m_document;
    CaseFeed* m_feed;
    CaseActions* m_decisions;
    TeamActions* m_team;
    OwnCaseActions* m_ownCases;
    QueuePane* m_queue;
    MapPane* m_map;
    ReviewPane* m_review;
    QStackedWidget* m_corner; ///< the map, or the review that is being read
    VerdictPane* m_verdict;
    QLabel* m_waitingTitle;
    QLabel* m_waitingText;
    QAction* m_showMap = nullptr;
    QList<QAction*> m_singleKeys;
};

} // namespace lockstep
