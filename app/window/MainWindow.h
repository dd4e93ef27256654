#pragma once

#include "app/window/state/Document.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace lockstep {

class Actions;
class ImportPane;
class SearchBox;

/// The application's window shows the welcome page or, with a project open, its workspaces.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(WorkOptions options = {});
    ~MainWindow() override;
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;

    Document& document() { return m_document; }
    Actions& commands() { return *m_actions; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeProjectPage();
    void addViewActions(SearchBox* search);
    QWidget* makeWayButtons();
    QWidget* makeDataPage();
    void followDocument();
    void showWhatIsOpen();
    void collectViewState(ViewState& state) const;
    void restoreViewState(const ViewState& state);

    Document m_document;
    Actions* m_actions;
    QStackedWidget* m_pages;
    QTabBar* m_tabs;
    QStackedWidget* m_workspaces;
    ImportPane* m_import;
};

/// Shows the window until the user closes it, and returns the exit status. The path may be empty. A sample is
/// analysed if that was never finished; any other project is shown as it is.
int showWindow(const WorkOptions& options, const std::filesystem::path& path, bool isSample);

} // namespace lockstep
