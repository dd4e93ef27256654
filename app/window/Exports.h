#pragma once

#include <QObject>

#include "app/reports/Reports.h"
#include <filesystem>
#include <functional>

class QAction;
class QMainWindow;
class QMenu;

namespace lockstep {

class Document;

/// These menu actions export reports, tables, screenshots and a copy of the project. Files are written
/// in the background.
class Exports : public QObject {
    Q_OBJECT

public:
    /// Adds its actions to the menu.
    Exports(Document& document, QMainWindow& window, QMenu& menu);

    QAction& report() const { return *m_report; }
    /// Asks only where it should go.
    void writeReport(const ReportOptions& options, const QString& name);

private:
    using Write = std::function<void(const std::filesystem::path&)>;

    void askForReport();
    void askForScreenshot();
    void askAndWrite(const QString& title, const QString& name, const QStringList& endings,
                     const Write& write);
    void refresh();

    Document& m_document;
    QMainWindow& m_window;
    QAction* m_report;
    QMenu* m_tables;
    QAction* m_saveCopy = nullptr;
};

} // namespace lockstep
