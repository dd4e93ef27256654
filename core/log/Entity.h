#pragma once

// An entity is a seller or a reviewer. This file has the types that name one, and that hold a value for each
// of the two kinds.

#include <array>
#include <string>

namespace lockstep {

/// The two kinds of thing that are ranked.
enum class Kind { Seller, Reviewer };
inline constexpr std::array allKinds{Kind::Seller, Kind::Reviewer};

constexpr Kind opposite(Kind kind)
{
    return kind == Kind::Seller ? Kind::Reviewer : Kind::Seller;
}

/// "sellers" or "reviewers", as tables, metrics and options spell them.
inline std::string keyOf(Kind kind)
{
    return kind == Kind::Seller ? "sellers" : "reviewers";
}

/// One seller or reviewer, by its index in the log's ids.
struct Entity {
    Kind kind = Kind::Seller;
    int index = 0;

    bool operator==(const Entity&) const = default;
};

template <typename T>
struct PerKind {
    T sellers{};
    T reviewers{};

    constexpr T& operator[](Kind kind) { return kind == Kind::Seller ? sellers : reviewers; }
    constexpr const T& operator[](Kind kind) const { return kind == Kind::Seller ? sellers : reviewers; }
    bool operator==(const PerKind&) const = default;
};

} // namespace lockstep
