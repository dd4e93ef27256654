#include "core/io/graphs/GraphDraft.h"
#include "core/io/graphs/StoredMatrix.h"
#include "core/io/sheets/FileBytes.h"

#include <matio.h>

#include <bit>
#include <format>
#include <fstream>

namespace lockstep {
namespace {

InputError damagedMat(const std::string& name)
{
    return InputError(name + " is cut off, or is not a MATLAB file. Copy or save it again.");
}

/// Matio reads a cut-off file of version 5 as if its last variable ended in zeros, or were not there.
bool isCutOff(const std::filesystem::path& path, mat_t* mat)
{
    if (Mat_GetVersion(mat) != MAT_FT_MAT5)
        return false;
    std::ifstream file(path, std::ios::binary);
    const bool bigEndian = file.seekg(126).get() == 'M';
    Array tag{.itemSize = 4, .bigEndian = bigEndian, .bytes = std::string(8, '\0')};
    std::int64_t end = 128;
    while (file.seekg(end).read(tag.bytes.data(), 8))
        end += 8 + static_cast<std::int64_t>(tag.number(1));
    return std::cmp_not_equal(end, std::filesystem::file_size(path));
}

Array arrayOf(const std::string& name, matio_types type, const void* data, std::size_t bytes)
{
    using enum Array::Type;
    static const std::map<matio_types, Array::Type> types{
        {MAT_T_DOUBLE, Float},    {MAT_T_SINGLE, Float},   {MAT_T_INT8, Signed},    {MAT_T_INT16, Signed},
        {MAT_T_INT32, Signed},    {MAT_T_INT64, Signed},   {MAT_T_UINT8, Unsigned}, {MAT_T_UINT16, Unsigned},
        {MAT_T_UINT32, Unsigned}, {MAT_T_UINT64, Unsigned}};
    if (!types.contains(type) || (!data && bytes > 0))
        throw damagedMat(name);
    return {.name = name,
            .type = types.at(type),
            .itemSize = static_cast<std::int64_t>(Mat_SizeOf(type)),
            .bigEndian = std::endian::native == std::endian::big,
            .columnMajor = true,
            .bytes = bytes > 0 ? std::string(static_cast<const char*>(data), bytes) : ""};
}

StoredMatrix matrixOf(const matvar_t& variable, const std::string& name)
{
    if (variable.rank != 2 || variable.isComplex != 0 || variable.class_type < MAT_C_SPARSE ||
        variable.class_type > MAT_C_UINT64)
        throw InputError(name + " is not a matrix of real numbers. Convert it with double().");
    const auto rows = static_cast<std::int64_t>(variable.dims[0]);
    const auto columns = static_cast<std::int64_t>(variable.dims[1]);
    if (variable.class_type != MAT_C_SPARSE) {
        Array dense = arrayOf(name, variable.data_type, variable.data, variable.nbytes);
        if (static_cast<double>(dense.size()) != static_cast<double>(rows) * static_cast<double>(columns))
            throw damagedMat(name);
        dense.shape = {rows, columns};
        return StoredMatrix(std::move(dense));
    }
    const auto* sparse = static_cast<const mat_sparse_t*>(variable.data);
    if (!sparse || !sparse->jc || sparse->njc == 0)
        throw damagedMat(name);
    // MATLAB may store more room than the entries fill.
    const std::size_t entries = std::min({sparse->jc[sparse->njc - 1], sparse->nir, sparse->ndata});
    return {rows, columns,
            arrayOf(name, variable.data_type, sparse->data, entries * Mat_SizeOf(variable.data_type)),
            arrayOf(name, MAT_T_UINT32, sparse->ir, entries * sizeof(mat_uint32_t)),
            arrayOf(name, MAT_T_UINT32, sparse->jc, sparse->njc * sizeof(mat_uint32_t))};
}

} // namespace

GraphDraft readMatGraph(const std::filesystem::path& path, const ImportOptions& options)
{
    [[maybe_unused]] static const int silenced = Mat_LogInitFunc("lockstep", [](int, const char*) {});
    const std::string name = fileNameOf(path);
    const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(Mat_Open(path.c_str(), MAT_ACC_RDONLY),
                                                            Mat_Close);
    if (!file || std::filesystem::is_empty(path) || isCutOff(path, file.get()))
        throw damagedMat(name);

    using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;
    const auto info = [&](const char* key) {
        return Variable(Mat_VarReadInfo(file.get(), key), Mat_VarFree);
    };
    // DOMINANT's names, and then CARE-GNN's.
    const auto read = [&](const char* usual, const char* other) {
        const char* key = info(usual) ? usual : other;
        const Variable variable = info(key);
        if (!variable)
            throw InputError(std::format("{} has no variable named {} or {}. Save the adjacency matrix as "
                                         "Network, the features as Attributes and any labels as Label.",
                                         name, usual, other));
        if (Mat_VarReadDataAll(file.get(), variable.get()) != 0)
            throw damagedMat(name);
        return matrixOf(*variable, key + (" in " + name));
    };
    GraphDraft draft{
        .layout = "MATLAB", .files = {path}, .features = read("Attributes", "features").asFeatures()};
    draft.edges = read("Network", "homo").asEdges(draft.features.rows);
    if (options.labels.empty() && (info("Label") || info("label")))
        draft.labels = read("Label", "label").asLabels(draft.features.rows);
    return draft;
}

} // namespace lockstep
