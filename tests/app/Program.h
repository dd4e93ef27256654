#pragma once

// The real program in a process of its own, which a test can kill.

#include "Commands.h"

#include <QProcess>

namespace lockstep {

/// The options that make an analysis take about a second.
inline const QString quickly = " --set oc-anchored.epochs=2 --set oc-anchored.layers=2 --set cp.epochs=2";

struct Program : QProcess {
    static constexpr int patience = 300'000;

    explicit Program(const QString& line, const std::function<void()>& prepare = [] {})
    {
        setChildProcessModifier(prepare);
        start(LOCKSTEP_PROGRAM, line.split(' '));
    }

    /// Whether it says this before it ends.
    bool reaches(const char* stage)
    {
        setReadChannel(StandardError);
        for (QByteArray said; waitForReadyRead(patience);)
            if (said += readAll(); said.contains(stage))
                return true;
        return false;
    }

    void killAndWait()
    {
        kill();
        waitForFinished(patience);
    }

    Result result()
    {
        waitForFinished(patience);
        return {exitCode(), readAllStandardOutput(), readAllStandardError()};
    }
};

} // namespace lockstep
