#pragma once

// Arrow's typed columns as a sheet's cells, from a Parquet file or from another program's memory.

#include "core/io/sheets/Sheet.h"

struct ArrowArrayStream;

namespace arrow {
class RecordBatchReader;
}

namespace lockstep {

/// Gives the sheet its header and its rows, of which there are about so many. Throws Error and Stopped.
void fillFrom(arrow::RecordBatchReader& batches, std::int64_t rows, const SheetRequest& request,
              Sheet& sheet);

/// The same from a stream of Arrow's C interface, which it uses up.
Sheet readArrowStream(const std::string& name, ArrowArrayStream& stream, std::int64_t rows,
                      const Progress& progress);

} // namespace lockstep
