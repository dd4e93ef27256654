#include "core/io/tables/Table.h"

#include "core/base/Files.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/ArrowStatus.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/FileBytes.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/array/builder_time.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>
#include <cmath>
#include <parquet/arrow/writer.h>

#include <arrow/c/bridge.h>
#include <format>
#include <ostream>

namespace lockstep {
namespace {

using CellWriter = std::function<std::string(int row)>;

std::string csvText(std::string text)
{
    if (mayPassForFormula(text))
        text.insert(0, "'");
    // Spreadsheets in many countries split at semicolons, and some at tabs.
    if (text.find_first_of("\",;\t\r\n") == std::string::npos)
        return text;
    return '"' + join(split(text, '"'), "\"\"") + '"';
}

CellWriter csvWriter(const Table::Texts& cells)
{
    return [&](int row) { return csvText(cells[row]); };
}

CellWriter csvWriter(const Table::Counts& cells)
{
    return [&](int row) { return std::to_string(cells[row]); };
}

CellWriter csvWriter(const Table::Numbers& cells)
{
    return [&](int row) { return std::isnan(cells[row]) ? "" : std::format("{}", cells[row]); };
}

CellWriter csvWriter(const Table::Times& cells)
{
    const bool wholeDays =
        std::ranges::all_of(cells, [](const auto& time) { return time.value_or(0) % secondsPerDay == 0; });
    return [&cells, wholeDays](int row) {
        const std::optional<Time>& time = cells[row];
        if (!time)
            return std::string();
        return wholeDays ? isoDate(dayOf(*time)) : isoTime(*time);
    };
}

void writeCsv(const Table& table, std::ostream& file)
{
    std::vector<std::string> line;
    std::vector<CellWriter> writers;
    for (const Table::Column& column : table.columns) {
        line.push_back(csvText(column.name));
        writers.push_back(std::visit([](const auto& cells) { return csvWriter(cells); }, column.cells));
    }

    file << join(line, ",") << '\n';
    for (int row = 0; row < table.rows(); ++row) {
        std::ranges::transform(writers, line.begin(), [&](const CellWriter& writer) { return writer(row); });
        file << join(line, ",") << '\n';
    }
}

std::shared_ptr<arrow::Array> toArrow(const Table::Texts& cells)
{
    arrow::StringBuilder builder;
    check(builder.AppendValues(cells));
    return checked(builder.Finish());
}

std::shared_ptr<arrow::Array> toArrow(const Table::Counts& cells)
{
    arrow::Int32Builder builder;
    check(builder.AppendValues(cells));
    return checked(builder.Finish());
}

std::shared_ptr<arrow::Array> toArrow(const Table::Numbers& cells)
{
    arrow::FloatBuilder builder;
    for (const float number : cells)
        check(std::isnan(number) ? builder.AppendNull() : builder.Append(number));
    return checked(builder.Finish());
}

std::shared_ptr<arrow::Array> toArrow(const Table::Times& cells)
{
    arrow::TimestampBuilder builder(arrow::timestamp(arrow::TimeUnit::MILLI, "UTC"),
                                    arrow::system_memory_pool());
    for (const std::optional<Time>& time : cells)
        check(time ? builder.Append(1000 * *time) : builder.AppendNull());
    return checked(builder.Finish());
}

std::shared_ptr<arrow::Table> toArrow(const Table& table)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const Table::Column& column : table.columns) {
        arrays.push_back(std::visit([](const auto& cells) { return toArrow(cells); }, column.cells));
        fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    return arrow::Table::Make(arrow::schema(fields), arrays);
}

void writeParquet(const Table& table, std::ostream& file)
{
    const auto bytes = checked(arrow::io::BufferOutputStream::Create(0, arrow::system_memory_pool()));
    check(parquet::arrow::WriteTable(*toArrow(table), arrow::system_memory_pool(), bytes));
    file << std::string_view(*checked(bytes->Finish()));
}

void fill(const PendingFile& file, const Table& table, const std::filesystem::path& destination)
{
    const auto write = lowerCase(destination.extension().string()) == ".csv" ? writeCsv : writeParquet;
    file.write([&](std::ostream& out) { write(table, out); });
}

} // namespace

int Table::rows() const
{
    return columns.empty()
               ? 0
               : std::visit([](const auto& cells) { return countOf(cells); }, columns.front().cells);
}

void requireTablePath(const std::filesystem::path& path)
{
    const std::string ending = lowerCase(path.extension().string());
    if (ending != ".csv" && ending != ".parquet")
        throw InputError(
            std::format("The ending of {} names no table format. Use .csv or .parquet.", path.string()));
    const PendingFile probe(path);
}

void writeTable(const Table& table, const std::filesystem::path& path)
{
    requireTablePath(path);
    PendingFile file(path);
    fill(file, table, path);
    file.commit();
}

void exportTable(const Table& table, ArrowArrayStream& stream)
{
    check(arrow::ExportRecordBatchReader(std::make_shared<arrow::TableBatchReader>(toArrow(table)), &stream));
}

bool holdsTable(const std::filesystem::path& path, const Table& table)
{
    const PendingFile file(path);
    fill(file, table, path);
    return sha256OfFiles({&file.path(), 1}) == sha256OfFiles({&path, 1});
}

} // namespace lockstep
