#pragma once

// Writes the files that graphs come in.

#include "core/base/Matrix.h"

#include <filesystem>
#include <map>
#include <string>

namespace lockstep {

using Files = std::map<std::string, std::string>;

/// A .npy file with this header, whatever its bytes.
std::string rawNpy(const std::string& type, const std::string& shape, const std::string& bytes,
                   bool fortran = false);
/// Of a type such as "<f4", ">i8" or "|b1". One column is saved as a list.
std::string npyOf(const Matrix& matrix, const std::string& type = "<f4", bool fortran = false);
/// Of ASCII texts, saved as NumPy saves strings.
std::string npyOf(const std::vector<std::string>& texts);
/// Adds the four arrays of SciPy's compressed rows.
void addSparse(Files& arrays, const std::string& prefix, const Matrix& matrix);

template <typename T>
Matrix columnOf(const std::vector<T>& values)
{
    Matrix column(static_cast<int>(values.size()), 1);
    column.values.assign(values.begin(), values.end());
    return column;
}

std::string zipOf(const Files& files);
std::string npzOf(const Files& arrays);
std::filesystem::path writeMat(const std::filesystem::path& path,
                               const std::map<std::string, Matrix>& variables, bool sparse = false,
                               bool compressed = false);

} // namespace lockstep
