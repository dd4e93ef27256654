#pragma once

#include "app/window/investigate/Case.h"
#include "app/window/state/WorkerQueue.h"

class QWidget;

namespace lockstep {

class Document;

/// Builds the selection's case for all the panes that show it. It has a background thread of its own, so that
/// it never waits behind training.
class CaseFeed : public QObject {
    Q_OBJECT

public:
    CaseFeed(Document& document, QWidget* parent);

    /// It follows the selection after a moment. Null until then in a project that was just opened.
    const std::shared_ptr<const Case>& shown() const { return m_shown; }
    /// Whether it has caught up with the selection and the findings.
    bool isCurrent() const;

    void setStepsOutward(bool isOn);
    void setWholeHistory(bool isOn);

signals:
    void changed();

private:
    void request();

    Document& m_document;
    CaseFileOptions m_options;
    std::shared_ptr<const Case> m_shown;
    WorkerQueue::FailureHandler m_onFailure;
    WorkerQueue m_worker{this};
};

} // namespace lockstep
