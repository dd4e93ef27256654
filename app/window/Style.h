#pragma once

// This file sets how the window's widgets look, in the light theme and in the dark one.

namespace lockstep {

/// Gives the whole application the font, palette and style sheet of the user's theme, or of the desktop's.
void applyPreferredTheme();

} // namespace lockstep
