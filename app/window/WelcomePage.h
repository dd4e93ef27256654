#pragma once

#include <QWidget>

class QListView;
class QStandardItemModel;

namespace lockstep {

/// The window shows this page while no project is open. MainWindow handles files that are dropped on it.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage(QAction& open, QAction& openSample);

signals:
    void projectChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QStandardItemModel* m_recent;
    QListView* m_list;
    QWidget* m_recentSection;
};

} // namespace lockstep
