#pragma once

// This figure shows measures beside their usual ranges, such as a seller's beside those of its peers.

#include "views/Figure.h"

namespace lockstep {

/// Some measures of one thing, each beside the range that is usual.
struct Ranges {
    struct Row {
        QString name;
        double value = 0;
        double low = 0;
        double middle = 0;
        double high = 0;
        Ink ink;
        QString valueText;
        QString middleText;
        QStringList details;
    };

    Caption caption;
    std::vector<Row> rows;
    bool hasOneScale = false; ///< from 0, for rows that count the same thing
};

/// Its keys are the rows' indices.
class RangesFigure final : public Figure {
public:
    explicit RangesFigure(Ranges ranges) : Figure(ranges.caption), m_ranges(std::move(ranges)) {}

    QStringList details(int key) const override { return m_ranges.rows[key].details; }

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Ranges m_ranges;
};

} // namespace lockstep
