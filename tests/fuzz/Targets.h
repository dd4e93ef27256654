#pragma once

// Each takes any bytes. It may refuse them as bad input, and must do nothing worse: any other exception is a
// finding, as is a broken promise.

#include <stdexcept>
#include <string_view>

namespace lockstep::fuzz {

/// A column of dates, a line each.
void dates(std::string_view bytes);
/// Delimited text or JSON: the search for its layout and its header, and its rows as reviews.
void text(std::string_view bytes);
void npy(std::string_view bytes);
/// Edits to the blobs and cells of a project, which is then opened and looked through.
void project(std::string_view bytes);

inline void promise(bool isKept, const char* what)
{
    if (!isKept)
        throw std::logic_error(what);
}

} // namespace lockstep::fuzz
