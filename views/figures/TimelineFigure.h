#pragma once

// This figure draws stacked bars over time, such as a case's reviews by week.

#include "views/Figure.h"

namespace lockstep {

/// Counts over time, stacked, against what is usual.
struct Timeline {
    struct Part {
        Ink ink;
        int count = 0;
    };
    struct Bar {
        int firstDay = 0;
        int lastDay = 0;
        std::vector<Part> parts; ///< from the bottom up
        int marked = 0;          ///< how many of them are suspect
        double usual = 0;
        QStringList details;
    };

    Caption caption;
    QString quantity;
    Ink markedInk;
    std::vector<Bar> bars; ///< at least one, each starting on the day after the last
};

/// Its keys are the bars' indices. A selection is a brush: all outside it fades.
class TimelineFigure final : public Figure {
public:
    explicit TimelineFigure(Timeline timeline) : Figure(timeline.caption), m_timeline(std::move(timeline)) {}

    const Timeline& timeline() const { return m_timeline; }
    QStringList details(int key) const override { return m_timeline.bars[key].details; }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Timeline m_timeline;
};

} // namespace lockstep
