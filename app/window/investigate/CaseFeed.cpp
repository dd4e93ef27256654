#include "app/window/investigate/CaseFeed.h"

#include "app/window/dialogs/Failures.h"
#include "app/window/state/Document.h"

#include <QWidget>

namespace lockstep {

CaseFeed::CaseFeed(Document& document, QWidget* parent)
    : QObject(parent), m_document(document), m_onFailure(reportFailure(parent, tr("Show the case")))
{
    connect(&document.selection(), &Selection::changed, this, &CaseFeed::request);
    // What is on show must not lead into another project's log.
    connect(&document, &Document::replaced, this, [this] {
        m_shown = nullptr;
        emit changed();
    });
}

bool CaseFeed::isCurrent() const
{
    return m_shown && m_shown->subject == m_document.subject() &&
           m_shown->bench.findingsIndex() == m_document.findingsIndex() && m_shown->options == m_options;
}

void CaseFeed::setStepsOutward(bool isOn)
{
    m_options.stepsOutward = isOn;
    request();
}

void CaseFeed::setWholeHistory(bool isOn)
{
    m_options.wholeHistory = isOn;
    request();
}

void CaseFeed::request()
{
    m_worker.abandon();
    m_options.period = m_document.selection().period();
    if (!m_document.findingsIndex() || m_document.subject() == Subject())
        return;
    m_worker.start(
        [this, bench = m_document.bench(), subject = m_document.subject(),
         options = m_options](const WorkerQueue::Job& job) {
            job.deliver([this, built = std::make_shared<const Case>(buildCase(bench, subject, options))] {
                m_shown = built;
                emit changed();
            });
        },
        m_onFailure);
}

} // namespace lockstep
