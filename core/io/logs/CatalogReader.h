#pragma once

#include "core/io/ImportOptions.h"

namespace lockstep {

/// A file of products and their sellers.
struct CatalogFile {
    std::string name;
    Catalog sellers;
    std::vector<RejectedRow> skipped; ///< rows without both, and those of a product with several sellers

    /// The one that the options name. Throws InputError.
    explicit CatalogFile(const ImportOptions& options);

    /// Throws InputError unless it has one of the log's products.
    void requireFits(const ReviewLog& log) const;
};

} // namespace lockstep
