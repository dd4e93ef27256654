#include "app/window/models/EpochBar.h"

#include "app/figures/EmbeddingFigures.h"
#include "app/window/Widgets.h"

#include <QPushButton>
#include <QSlider>

#include <cmath>

namespace lockstep {

EpochBar::EpochBar(std::function<bool()> isReady)
    : m_play(makeChoice(tr("Play"), tr("Step through the snapshots"))),
      m_slider(new QSlider(Qt::Horizontal)),
      m_stage(makeLabel()),
      m_logEpochs(makeChoice(tr("Log epochs"), tr("A logarithmic axis of epochs"))),
      m_logValues(makeChoice(tr("Log values"), tr("A logarithmic axis for the radius and the loss"))),
      m_smoothing(new QSlider(Qt::Horizontal))
{
    setObjectName("epochs");
    setAttribute(Qt::WA_StyledBackground);
    m_slider->setAccessibleName(tr("Epoch"));
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_smoothing->setRange(0, 20);
    m_smoothing->setFixedWidth(80);
    m_stage->setFixedWidth(100);
    QHBoxLayout* row = makeRow(this, 0, 6);
    row->setContentsMargins(12, 6, 12, 6);
    row->addWidget(m_play);
    for (const int way : {-1, 1}) {
        QPushButton* button =
            makeChoice(way < 0 ? "‹" : "›", way < 0 ? tr("Previous snapshot") : tr("Next snapshot"));
        button->setAccessibleName(button->toolTip());
        button->setCheckable(false);
        connect(button, &QPushButton::clicked, this, [this, way] { step(way); });
        row->addWidget(button);
    }
    row->addWidget(m_slider, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_stage, m_logEpochs, m_logValues,
                                                           makeLabel(tr("Smooth"), "small"), m_smoothing})
        row->addWidget(widget);

    m_beat.setInterval(700);
    m_beat.callOnTimeout([this, isReady = std::move(isReady)] { m_play->setChecked(!isReady() || step(1)); });
    connect(m_play, &QPushButton::toggled, this, [this](bool isOn) {
        if (isOn && epoch() >= m_stops.back())
            setEpoch(m_stops.front());
        isOn ? m_beat.start() : m_beat.stop();
    });
    connect(m_slider, &QSlider::actionTriggered, this, [this] { m_isMoved = true; });
    connect(m_slider, &QSlider::valueChanged, this, [this] {
        m_stage->setText(stageName(epoch()));
        emit moved();
    });
    for (QPushButton* button : {m_logEpochs, m_logValues})
        connect(button, &QPushButton::toggled, this, &EpochBar::styleChanged);
    connect(m_smoothing, &QSlider::valueChanged, this, &EpochBar::styleChanged);
    follow(nullptr, 0);
}

void EpochBar::follow(const Run* run, int epochs)
{
    const QSignalBlocker quiet(this);
    if (const int id = run != nullptr ? run->id : 0; std::exchange(m_runId, id) != id) {
        m_isMoved = false;
        m_play->setChecked(false);
    }
    m_stops = run != nullptr ? frameEpochsOf(*run) : std::vector<int>();
    m_play->setEnabled(!m_stops.empty());
    m_slider->setRange(m_stops.empty() ? std::min(epochs, 1) : Frame::rawFeatures, epochs);
    m_slider->setPageStep(std::max(epochs / 10, 1));
    m_slider->setEnabled(epochs > 0);
    if (!m_isMoved)
        m_slider->setValue(run != nullptr && run->summary.keptEpoch > 0 ? run->summary.keptEpoch
                           : run != nullptr                             ? run->history.epochs()
                                                                        : epochs);
    m_stage->setText(epochs > 0 ? stageName(epoch()) : QString());
}

int EpochBar::epoch() const
{
    return m_slider->value();
}

void EpochBar::setEpoch(int epoch)
{
    m_isMoved = true;
    m_slider->setValue(epoch);
}

bool EpochBar::step(int way)
{
    const std::vector<int> ahead = filtered(m_stops, [&](int stop) { return (stop - epoch()) * way > 0; });
    if (!ahead.empty())
        setEpoch(way > 0 ? ahead.front() : ahead.back());
    return !ahead.empty();
}

CurveStyle EpochBar::curveStyle() const
{
    return {m_logEpochs->isChecked(), m_logValues->isChecked(), 1 - std::pow(0.8, m_smoothing->value())};
}

} // namespace lockstep
