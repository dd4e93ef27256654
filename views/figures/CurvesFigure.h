#pragma once

// This figure draws lines and bands over the epochs of training, such as a loss or an AUC.

#include "views/Figure.h"

namespace lockstep {

struct CurveStyle {
    bool logEpochs = false;
    bool logValues = false; ///< values that are not above 0 are then left out
    double smoothing = 0; ///< the weight of the past in a running mean, below 1; the raw line stays, faintly
};

/// Values over the epochs of training. Each series has one value per epoch, from epoch 1.
struct Curves {
    struct Line {
        QString name;
        Ink ink;
        std::vector<float> values;
        bool dashed = false;
    };
    struct Band {
        QString name; ///< without one, it is not in the legend
        Ink ink;
        std::vector<float> lower;
        std::vector<float> upper;
    };
    struct Guide {
        QString name;
        double value = 0;
    };

    QString title;
    QString subtitle;
    QString quantity; ///< the y axis's title
    std::vector<Line> lines;
    std::vector<Band> bands;
    std::optional<Guide> level;      ///< a value to compare with
    std::optional<Guide> epoch;      ///< an epoch to point out
    std::vector<double> alwaysShown; ///< values that the y axis reaches, whatever the data
    CurveStyle style;
};

/// Its keys are epochs.
class CurvesFigure final : public Figure {
public:
    explicit CurvesFigure(Curves curves);

    const Curves& curves() const { return m_curves; }
    QStringList details(int key) const override;

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Curves m_curves;
};

} // namespace lockstep
