#pragma once

#include "core/training/Experiment.h"

#include <QWidget>

class QLabel;
class QListView;
class QMenu;

namespace lockstep {

class Document;
class RunQueue;
class RunsModel;

/// The runs to choose from and compare, what is known of the current one, and what can be done to them.
class RunsPane : public QWidget {
    Q_OBJECT

public:
    /// Adds its actions to the menu.
    RunsPane(Document& document, QMenu& menu);

    /// They last until the document's runs change.
    std::vector<const Run*> chosen() const;
    /// The one that has the focus, or null for the analysis as a whole.
    const Run* current() const;
    void choose(std::span<const int> ids);

signals:
    /// Or the runs themselves have changed.
    void choiceChanged();
    void started(bool isSweep);

private:
    void addActions(QMenu& menu);
    void askFor(const Experiment& start);
    void askForName();
    void askToDelete();
    void followRuns();
    void refresh();

    Document& m_document;
    RunsModel* m_runs;
    QListView* m_list;
    RunQueue* m_queue;
    QLabel* m_warnings;
    QLabel* m_details;
    QMenu* m_menu;
    QAction* m_new = nullptr;
    QAction* m_continue = nullptr;
    QAction* m_repeats = nullptr;
    QAction* m_copy = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_delete = nullptr;
    // The runs of the experiment under way are chosen as they come, until the user chooses.
    int m_followedFrom = 0;
    bool m_followsAll = false;
    bool m_isChoosing = false;
};

} // namespace lockstep
