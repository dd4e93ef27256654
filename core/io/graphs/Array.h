#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lockstep {

/// An array of numbers or texts as NumPy or MATLAB stores it. Its items are converted as they are read.
struct Array {
    enum class Type { Signed, Unsigned, Float, Bytes, Unicode };

    std::string name; ///< for messages: "x in cora.npz"
    Type type = Type::Unsigned;
    std::int64_t itemSize = 1; ///< 1, 2, 4 or 8 for a number
    bool bigEndian = false;
    bool columnMajor = false;
    std::vector<std::int64_t> shape;
    std::string bytes; ///< those of the items, and no more

    std::int64_t size() const { return std::ssize(bytes) / itemSize; }
    bool isText() const { return type == Type::Bytes || type == Type::Unicode; }
    /// Whether at most one of its sides is longer than 1.
    bool isList() const;
    /// "2 × 5,429".
    std::string shapeInWords() const;

    /// Throws InputError for text.
    double number(std::int64_t index) const;
    double number(std::int64_t row, std::int64_t column) const;
    /// In UTF-8. A number is spelled out.
    std::string text(std::int64_t index) const;
};

using NamedArrays = std::map<std::string, Array>;

/// Reads the bytes of a .npy file, and trusts no size in them. Throws InputError.
Array parseNpy(std::string bytes, const std::string& name);

} // namespace lockstep
