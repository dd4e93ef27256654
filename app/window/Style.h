#pragma once

namespace lockstep {

/// Gives the whole application the font, palette and style sheet of the user's theme, or of the desktop's.
void applyPreferredTheme();

} // namespace lockstep
