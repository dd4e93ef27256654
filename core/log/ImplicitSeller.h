#pragma once

// This file names the stand-in seller of a product whose real seller is not known.

#include <string>

namespace lockstep {

/// In a log with sellers, a product that has none is its own, under this prefix.
inline constexpr std::string_view implicitSellerPrefix = "(no seller) ";

inline std::string implicitSellerOf(const std::string& product)
{
    return std::string(implicitSellerPrefix) + product;
}

} // namespace lockstep
