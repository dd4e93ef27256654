#pragma once

// Many Qt Test classes share one program, which runs the one that its first argument names. Several test
// files are compiled as one, so each keeps its names in a namespace of its own.

#include <QTest>

#include <functional>
#include <map>
#include <memory>

namespace lockstep {

/// Makers of the program's test classes, by the classes' names less "Test".
inline std::map<QString, std::function<std::unique_ptr<QObject>()>>& allSuites()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> suites;
    return suites;
}

/// A constant of this type adds a test class to the program.
template <typename Test>
struct Suite {
    Suite()
    {
        const QString name = QString(Test::staticMetaObject.className()).section("::", -1);
        allSuites()[name.chopped(qstrlen("Test"))] = [] { return std::make_unique<Test>(); };
    }
};

} // namespace lockstep
