#pragma once

// This figure draws ROC and precision–recall curves.

#include "views/Figure.h"

#include <QLineF>

namespace lockstep {

/// Curves of one share against another, such as ROC.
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
