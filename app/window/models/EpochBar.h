#pragma once

#include "core/project/Run.h"
#include "views/figures/CurvesFigure.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace lockstep {

/// The one epoch cursor of the Models workspace, its playback, and how the curves are drawn.
class EpochBar : public QWidget {
    Q_OBJECT

public:
    /// Playback waits while `isReady` says no.
    explicit EpochBar(std::function<bool()> isReady);

    /// Until the user moves it, the cursor stands at the run's kept epoch, or at its newest.
    /// The run may be null.
    void follow(const Run* run, int epochs);
    /// −1 stands for the raw features.
    int epoch() const;
    void setEpoch(int epoch);
    CurveStyle curveStyle() const;

signals:
    void moved();
    void styleChanged();

private:
    /// To the next or the previous snapshot. Returns whether there was one.
    bool step(int way);

    QPushButton* m_play;
    QSlider* m_slider;
    QLabel* m_stage;
    QPushButton* m_logEpochs;
    QPushButton* m_logValues;
    QSlider* m_smoothing;
    QTimer m_beat;
    std::vector<int> m_stops;
    int m_runId = 0;
    bool m_isMoved = false;
};

} // namespace lockstep
