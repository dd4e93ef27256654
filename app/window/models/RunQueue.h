#pragma once

#include "core/training/Experiment.h"

#include <QWidget>

#include <atomic>
#include <deque>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace lockstep {

class Document;

/// This pane lists the experiments that wait to be trained, and the one under way, which can be paused.
class RunQueue : public QWidget {
    Q_OBJECT

public:
    explicit RunQueue(Document& document);

    void add(Experiment experiment);

signals:
    /// Its runs are the project's next.
    void starting(const lockstep::Experiment& experiment);

private:
    void startNext();
    void refresh();

    Document& m_document;
    std::deque<Experiment> m_waiting;
    std::optional<Experiment> m_current;
    std::shared_ptr<std::atomic<bool>> m_isPaused = std::make_shared<std::atomic<bool>>();
    QLabel* m_status;
    QPushButton* m_pause;
    QPushButton* m_stop;
    QPushButton* m_drop;
    QTreeWidget* m_list;
};

} // namespace lockstep
