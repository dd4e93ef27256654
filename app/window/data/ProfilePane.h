#pragma once

#include <QWidget>

class QGridLayout;
class QLabel;
class QTabBar;
class QTreeWidget;

namespace lockstep {

class Actions;
class Document;
class FigureView;
class WorkerQueue;
struct Dataset;
struct Profile;

/// What the open project's data is like, what became of its rows, and the ways to add to it.
class ProfilePane : public QWidget {
    Q_OBJECT

public:
    ProfilePane(Document& document, Actions& actions);

signals:
    void findingsWanted();

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeHeading(Actions& actions);
    QWidget* makeLists();
    void refresh();
    void showFigures();
    void showLists();

    Document& m_document;
    WorkerQueue* m_worker;
    QLabel* m_title;
    QLabel* m_mixTitle;
    QGridLayout* m_counts;
    QGridLayout* m_mix;
    FigureView* m_timeline;
    QTabBar* m_tabs;
    QTreeWidget* m_imports;
    QTreeWidget* m_leftOut;
    QTreeWidget* m_settings;
    QTreeWidget* m_features;
    QTreeWidget* m_attached;
    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const Profile> m_profile;
};

} // namespace lockstep
