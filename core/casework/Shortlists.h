#pragma once

// These functions make a shortlist of sellers and reviewers, from pasted ids or by likeness to one of them.

#include "core/casework/Subject.h"
#include "core/project/Run.h"

namespace lockstep {

/// Those that a text names, a line or a cell apiece, or with commas, semicolons or spaces between. A product
/// stands for its seller. An id that several kinds have is read as the kind that fits most of the list or, in
/// a tie, as the likelier.
Shortlist shortlistOf(const FindingsIndex& findings, std::string_view text, Kind likelier = Kind::Seller);

/// The entity, and those of its kind that lie nearest to it in a run's embedding.
Shortlist similarTo(const ReviewLog& log, const Matrix& embedding, Entity entity);

} // namespace lockstep
