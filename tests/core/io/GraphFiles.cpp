#include "GraphFiles.h"

#include "core/base/Sequences.h"

#include <archive.h>
#include <archive_entry.h>
#include <matio.h>

#include <bit>
#include <format>

namespace lockstep {
namespace {

std::string bytesOf(std::uint64_t bits, int size, bool bigEndian = false)
{
    std::string bytes;
    for (int place = 0; place < size; ++place)
        bytes += static_cast<char>(bits >> 8 * (bigEndian ? size - 1 - place : place));
    return bytes;
}

Matrix transposeOf(const Matrix& matrix)
{
    Matrix transpose(matrix.columns, matrix.rows);
    for (int row = 0; row < matrix.rows; ++row)
        for (int column = 0; column < matrix.columns; ++column)
            transpose(column, row) = matrix(row, column);
    return transpose;
}

} // namespace

std::string rawNpy(const std::string& type, const std::string& shape, const std::string& bytes, bool fortran)
{
    const std::string header = std::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                                           fortran ? "True" : "False", shape);
    return "\x93NUMPY" + bytesOf(1, 2) + bytesOf(header.size(), 2) + header + bytes;
}

std::string npyOf(const Matrix& matrix, const std::string& type, bool fortran)
{
    const int size = type[2] - '0';
    std::string bytes;
    for (const float value : (fortran ? transposeOf(matrix) : matrix).values)
        bytes += bytesOf(type[1] != 'f' ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value))
                         : size == 4    ? std::bit_cast<std::uint32_t>(value)
                                        : std::bit_cast<std::uint64_t>(double{value}),
                         size, type[0] == '>');
    return rawNpy(
        type, std::format("{}, {}", matrix.rows, matrix.columns == 1 ? "" : std::to_string(matrix.columns)),
        bytes, fortran);
}

std::string npyOf(const std::vector<std::string>& texts)
{
    std::string bytes;
    for (std::string text : texts) {
        text.resize(12);
        for (const char letter : text)
            bytes += bytesOf(letter, 4);
    }
    return rawNpy("<U12", std::format("{},", texts.size()), bytes);
}

void addSparse(Files& arrays, const std::string& prefix, const Matrix& matrix)
{
    const SparseMatrix sparse = SparseMatrix::fromDense(matrix);
    arrays[prefix + "_data"] = npyOf(columnOf(sparse.values));
    arrays[prefix + "_indices"] = npyOf(columnOf(sparse.columns), "<i4");
    arrays[prefix + "_indptr"] = npyOf(columnOf(sparse.offsets), "<i4");
    arrays[prefix + "_shape"] = npyOf(columnOf<int>({matrix.rows, matrix.columns}), "<i8");
}

std::string zipOf(const Files& files)
{
    std::string bytes(1 << 20, '\0');
    std::size_t size = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_memory(zip, bytes.data(), bytes.size(), &size);
    for (const auto& [name, contents] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return bytes.substr(0, size);
}

std::string npzOf(const Files& arrays)
{
    Files files;
    for (const auto& [key, bytes] : arrays)
        files[key + ".npy"] = bytes;
    return zipOf(files);
}

std::filesystem::path writeMat(const std::filesystem::path& path,
                               const std::map<std::string, Matrix>& variables, bool sparse, bool compressed)
{
    mat_t* file = Mat_CreateVer(path.c_str(), nullptr, MAT_FT_MAT5);
    for (const auto& [name, matrix] : variables) {
        const Matrix transpose = transposeOf(matrix);
        const SparseMatrix columns = SparseMatrix::fromDense(transpose);
        const std::vector<float>& stored = sparse ? columns.values : transpose.values;
        std::vector<double> values(stored.begin(), stored.end());
        std::vector<mat_uint32_t> indices(columns.columns.begin(), columns.columns.end());
        std::vector<mat_uint32_t> offsets(columns.offsets.begin(), columns.offsets.end());
        const mat_uint32_t count = offsets.back();
        mat_sparse_t entries{
            count, indices.data(), count, offsets.data(), static_cast<mat_uint32_t>(offsets.size()),
            count, values.data()};
        std::size_t sides[]{area(matrix.rows, 1), area(1, matrix.columns)};
        matvar_t* variable =
            Mat_VarCreate(name.c_str(), sparse ? MAT_C_SPARSE : MAT_C_DOUBLE, MAT_T_DOUBLE, 2, sides,
                          sparse ? static_cast<void*>(&entries) : values.data(), MAT_F_DONT_COPY_DATA);
        Mat_VarWrite(file, variable, compressed ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE);
        Mat_VarFree(variable);
    }
    Mat_Close(file);
    return path;
}

} // namespace lockstep
