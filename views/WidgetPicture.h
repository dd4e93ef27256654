#pragma once

// This file takes screenshots of a widget, at any size.

#include "views/PictureDialog.h"

namespace lockstep {

/// A widget that is on show. At another size it is laid out anew, as far as its contents can shrink, and then
/// put back.
Pictured pictureOf(QWidget& widget, const QString& name);

} // namespace lockstep
