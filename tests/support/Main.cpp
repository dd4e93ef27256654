// The start of each test program: `CoreTests Rings [Qt Test's arguments]` runs the class RingsTest.

#include "tests/support/Suite.h"

#include <iostream>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

int main(int count, char** words)
{
    const Application application(count, words);
    Application::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = Application::arguments();
    const auto suite = lockstep::allSuites().find(arguments.value(1));
    if (suite == lockstep::allSuites().end()) {
        std::cerr << "Name a suite first:\n";
        for (const auto& entry : lockstep::allSuites())
            std::cerr << "  " << entry.first.toStdString() << '\n';
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(suite->second().get(), arguments);
}
