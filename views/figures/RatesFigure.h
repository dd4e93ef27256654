#pragma once

// This figure draws ROC and precision–recall curves, and distributions.

#include "views/Figure.h"

#include <QLineF>

namespace lockstep {

/// Curves of a share against another, such as ROC, or against a count.
struct Rates {
    struct Line {
        QString name;
        Ink ink;
        QPolygonF points; ///< from left to right
    };

    Caption caption;
    QString xTitle;
    QString yTitle;
    std::vector<Line> lines;
    QLineF chance;
    /// For a count, its largest decimal logarithm. The points then have the logarithms as shares of that.
    double decades = 0;
};

/// Its keys are percentages across.
class RatesFigure final : public Figure {
public:
    explicit RatesFigure(Rates rates) : Figure(rates.caption), m_rates(std::move(rates)) {}

    QStringList details(int key) const override;

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Rates m_rates;
};

} // namespace lockstep
