#pragma once

#include <string>

namespace lockstep {

/// In a log with sellers, a product that has none is its own, under this prefix.
inline constexpr std::string_view standInPrefix = "(no seller) ";

inline std::string standInFor(const std::string& product)
{
    return std::string(standInPrefix) + product;
}

} // namespace lockstep
