#pragma once

// Long work reports its progress, and learns that it should stop, through the types in this file.

#include <exception>
#include <functional>
#include <stop_token>
#include <string>

namespace lockstep {

/// Thrown by work that was asked to stop and has nothing worth keeping. It is not an Error.
class Stopped : public std::exception {};

/// How long work tells its caller where it is, and learns that it should stop.
struct Progress {
    std::function<void(const std::string& stage, double fraction)> listener;
    std::stop_token stop;

    void report(const std::string& stage, double fraction) const
    {
        if (listener)
            listener(stage, fraction);
    }

    /// Reports, then throws Stopped if a stop was requested.
    void checkpoint(const std::string& stage, double fraction) const
    {
        report(stage, fraction);
        throwIfStopped();
    }

    /// Unlike the others, any thread may call it.
    void throwIfStopped() const
    {
        if (stop.stop_requested())
            throw Stopped();
    }
};

} // namespace lockstep
