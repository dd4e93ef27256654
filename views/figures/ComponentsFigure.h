#pragma once

// This figure lists the components of a tensor model, with their weights, members and times.

#include "views/Figure.h"

namespace lockstep {

/// The components of a factorisation, a row each.
struct ComponentRows {
    struct Row {
        int key = 0;
        double weight = 0;
        QString weightText;
        Ink ink;
        QString summary;            ///< how many members it has in each mode
        QString leaders;            ///< who they are
        std::vector<float> profile; ///< over time, from 0 to 1
        QStringList details;        ///< the first names it
    };
    struct Tick {
        double place = 0; ///< from 0 to 1
        QString label;
    };

    Caption caption;
    QString weightTitle;
    std::vector<Row> rows;   ///< heaviest first
    std::vector<Tick> ticks; ///< of the profiles' time axis; none without profiles
    QString switchedOff;     ///< a last line, about the components that have no row
};

/// Each row shows its key, a bar for its weight, its members and its time profile. Rows that do not fit are
/// counted in a last line.
class ComponentsFigure final : public Figure {
public:
    explicit ComponentsFigure(ComponentRows rows);

    const ComponentRows& rows() const { return m_rows; }
    /// Enough for every row on two lines.
    int fullHeight() const;
    QStringList details(int key) const override;

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    ComponentRows m_rows;
};

} // namespace lockstep
