#pragma once

// Some exports have a row for each product or account, with its reviews as a list in one cell.

#include "core/io/sheets/Sheet.h"

namespace lockstep {

/// With a row for each review of such a list, which also has the other cells of the row around it. Any other
/// sheet comes back as it is. Throws InputError and Stopped.
Sheet withReviewsUnnested(Sheet sheet, const SheetRequest& request);

} // namespace lockstep
