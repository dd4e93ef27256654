#pragma once

#include "core/base/Matrix.h"
#include "tests/bench/Bench.h"
#include "tests/support/Support.h"

#include <QProcess>

namespace lockstep {

/// A script of peers/, in a process of its own, with as many threads as Lockstep has. Its inputs are files of
/// 32-bit words, each headed by its number of columns. Every call throws Error if the script has failed.
class Peer {
public:
    Peer() = default;
    ~Peer();
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;

    void give(const std::string& name, const Matrix& matrix) const;
    void give(const std::string& name, const std::vector<int>& indices) const;
    /// With settings such as "epochs=20". The script tries its variants, and this returns the fastest's name.
    std::string start(const std::string& script, const Words& settings);
    /// Returns the seconds.
    double run();
    /// Of the last run.
    std::vector<float> result() const;

private:
    std::string readLine();

    Scratch m_folder;
    QProcess m_process;
};

} // namespace lockstep
