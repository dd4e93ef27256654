#pragma once

// This file has the colours and fonts of the light and the dark theme, for the window and its figures.

#include <QColor>
#include <QFont>

#include <array>

namespace lockstep {

/// A colour named by what it means, so that a figure can be painted in any theme.
struct Ink {
    enum Role {
        Faint,    ///< guides, and whatever is not the point
        Ordinary, ///< sellers and reviewers with nothing against them
        Flagged,
        Target,    ///< a seller under attack
        Honest,    ///< labelled so, or cleared
        Undecided, ///< needs more
        Category,
        Stars,
        Score
    };

    Role role = Ordinary;
    float level = 0; ///< which category, how many stars (0 for none), or a score from 0 to 1
};

/// The one look of the window and its figures. Colours that stand side by side stay apart for readers with
/// red–green colour blindness, and the accent is kept for the selection.
struct Theme {
    static constexpr int categoryCount = 8;
    static constexpr int smallText = 11;
    static constexpr int bodyText = 13;

    bool isDark = false;
    QColor window;
    QColor surface;
    QColor border;
    QColor grid;
    QColor text;
    QColor faintText;
    QColor accent;
    QColor accentWash;
    QColor notice;
    QColor ordinary;
    QColor flagged;
    std::array<QColor, 5> stars;
    std::array<QColor, categoryCount> categories;

    static const Theme& light();
    static const Theme& dark();
    /// Whichever of the two the application's palette is in.
    static const Theme& current();
    static QFont font(int pixels = bodyText, bool bold = false);

    QColor colour(Ink ink) const;
};

QColor withAlpha(QColor colour, double alpha);

} // namespace lockstep
