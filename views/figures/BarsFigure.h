#pragma once

// This figure draws a stacked bar for each of a few named things, such as each analyst's decisions.

#include "views/Figure.h"

namespace lockstep {

struct Bars {
    struct Part {
        Ink ink;
        int count = 0;
    };
    struct Row {
        QString name;
        std::vector<Part> parts; ///< from the left
        QString figure;          ///< that stands at its end
        QStringList details;
    };

    Caption caption;
    QString quantity;
    std::vector<Row> rows;
};

/// Its keys are the rows' indices.
class BarsFigure final : public Figure {
public:
    explicit BarsFigure(Bars bars) : Figure(bars.caption), m_bars(std::move(bars)) {}

    const Bars& bars() const { return m_bars; }
    QStringList details(int key) const override { return m_bars.rows[key].details; }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Bars m_bars;
};

} // namespace lockstep
