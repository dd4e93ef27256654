#pragma once

// These handlers tell the user that background work has failed, or ask what it needs to try again.

#include "app/window/state/Document.h"

class QWidget;

namespace lockstep {

/// Shows the failure in a dialog.
WorkerQueue::FailureHandler reportFailure(QWidget* parent, const QString& heading);

/// Where the user can settle what a reader found unclear, asks, and calls `retry` with the answer in the
/// options. Shows any other failure.
WorkerQueue::FailureHandler askOrReport(QWidget* parent, const QString& heading, ImportOptions options,
                                        std::function<void(const ImportOptions&)> retry);

} // namespace lockstep
