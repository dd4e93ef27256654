#pragma once

#include "app/window/investigate/QueueModel.h"
#include "app/window/state/WorkerQueue.h"

#include <QWidget>

class QAction;
class QLabel;
class QPushButton;
class QTabBar;
class QTableView;

namespace lockstep {

class Document;
class QueueFilters;

/// This pane shows the lists of sellers, rings, products, reviewers and cases that an analyst works through.
/// It follows the selection to whichever list holds it, and a shortlist narrows them all.
class QueuePane : public QWidget {
    Q_OBJECT

public:
    QueuePane(Document& document, QAction& learn);

    /// Selects the next row, or with −1 the one before.
    void step(int rows);

private:
    QueueQuery::List list() const;
    QWidget* makeFooter(QAction& learn);
    void followSelection();
    /// With `takesRow`, the row last selected, or else the first, is selected if the list lacks the subject.
    void request(bool takesRow = false);
    void showQueue(std::shared_ptr<const Queue> queue);
    void markSubject();
    void selectRows();
    void setRow(int row);

    Document& m_document;
    QueueModel* m_model;
    QTabBar* m_tabs;
    QueueFilters* m_filters;
    QPushButton* m_onlyButton;
    QLabel* m_summary;
    QTableView* m_table;
    ShortlistPointer m_only;
    std::string m_followed; ///< the key of the subject whose list was last turned to
    std::shared_ptr<const FindingsIndex> m_requested;
    std::array<int, 5> m_lastRows{};
    bool m_takesRow = false;
    bool m_isFollowing = false;
    WorkerQueue m_worker{this};
};

} // namespace lockstep
