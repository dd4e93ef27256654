#include "app/window/models/RunQueue.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/state/Document.h"
#include "views/FigureView.h"

#include <QPushButton>
#include <QTreeWidget>

#include <thread>

namespace lockstep {
namespace {

QString nameOf(const Experiment& experiment)
{
    const QString name =
        qt(experiment.model + (experiment.seeds > 1 ? ", " + counted(experiment.seeds, "seed") : ""));
    return experiment.grid.empty() ? name : RunQueue::tr("Sweep of %1").arg(name);
}

} // namespace

RunQueue::RunQueue(Document& document)
    : m_document(document),
      m_status(makeLabel({}, "small")),
      m_pause(makeChoice(tr("Pause"), tr("Hold the run where it is"))),
      m_stop(
          makeChoice(tr("Stop"), tr("End it. A run keeps its best state, and a sweep its finished runs."))),
      m_drop(makeChoice(tr("Take off the queue"), {})),
      m_list(makeTree(tr("Waiting"), {tr("Waiting")}))
{
    m_stop->setCheckable(false);
    m_drop->setCheckable(false);
    m_status->setMinimumWidth(1);
    m_list->setFixedHeight(76);
    m_list->setHeaderHidden(true);
    auto* row = new QHBoxLayout;
    row->addWidget(m_status, 1);
    row->addWidget(m_pause);
    row->addWidget(m_stop);
    QVBoxLayout* column = makeColumn(this, 0, 4);
    column->setContentsMargins(12, 0, 12, 6);
    column->addLayout(row);
    column->addWidget(m_list);
    column->addWidget(m_drop, 0, Qt::AlignLeft);

    connect(m_pause, &QPushButton::toggled, this, [this](bool isOn) {
        *m_isPaused = isOn;
        refresh();
    });
    connect(m_stop, &QPushButton::clicked, &document.work(), &WorkerQueue::stop);
    connect(m_drop, &QPushButton::clicked, this, [this] {
        const int chosen = m_list->currentIndex().row();
        m_waiting.erase(chosen < 0 ? m_waiting.end() - 1 : m_waiting.begin() + chosen);
        refresh();
    });
    // Later, so that a window that is closing gets there first.
    connect(&document.work(), &WorkerQueue::busyChanged, this, &RunQueue::startNext, Qt::QueuedConnection);
    connect(&document, &Document::replaced, this, [this] {
        m_waiting.clear();
        refresh();
    });
    refresh();
}

void RunQueue::add(Experiment experiment)
{
    m_waiting.push_back(std::move(experiment));
    startNext();
}

void RunQueue::startNext()
{
    if (!m_document.work().isBusy()) {
        m_current.reset();
        m_pause->setChecked(false);
    }
    if (!m_document.work().isBusy() && !m_waiting.empty()) {
        const Experiment experiment = m_current.emplace(m_waiting.front());
        m_waiting.pop_front();
        emit starting(experiment);
        m_document.perform(
            [experiment, isPaused = m_isPaused](const Session& session, const WorkOptions& options,
                                                const Progress& progress) {
                const auto holding = [&](const std::string& stage, double fraction) {
                    progress.report(stage, fraction);
                    while (*isPaused && !progress.stop.stop_requested())
                        std::this_thread::sleep_for(std::chrono::milliseconds(20));
                };
                session.train(experiment, devicesFor(session, options).backends(), {holding, progress.stop});
            },
            reportFailure(window(), tr("Train")));
    }
    refresh();
}

void RunQueue::refresh()
{
    const auto commandOf = [this](const Experiment& experiment) {
        return plainTooltip({usersText(commandLineOf(experiment, m_document.path().string()))});
    };
    setVisible(m_current || !m_waiting.empty());
    m_status->setText(m_current ? nameOf(*m_current) : tr("Waiting for other work"));
    m_status->setToolTip(m_current ? commandOf(*m_current) : QString());
    m_pause->setText(m_pause->isChecked() ? tr("Resume") : tr("Pause"));
    for (QWidget* button : {m_pause, m_stop})
        button->setVisible(m_current.has_value());
    m_list->clear();
    for (const Experiment& experiment : m_waiting)
        (new QTreeWidgetItem(m_list, {tr("Next: %1").arg(nameOf(experiment))}))
            ->setToolTip(0, commandOf(experiment));
    m_list->setVisible(!m_waiting.empty());
    m_drop->setVisible(!m_waiting.empty());
}

} // namespace lockstep
