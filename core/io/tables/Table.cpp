#include "core/io/tables/Table.h"

#include "core/base/Files.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"
#include "core/io/ArrowStatus.h"

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/array/builder_time.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <cmath>
#include <parquet/arrow/writer.h>

#include <format>
#include <fstream>

namespace lockstep {
namespace {

using CellWriter = std::function<std::string(int row)>;

std::string csvText(std::string text)
{
    if (text.find_first_of("=+-@\t\r") == 0)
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

void writeCsv(const Table& table, const std::filesystem::path& path)
{
    std::vector<std::string> line;
    std::vector<CellWriter> writers;
    for (const Table::Column& column : table.columns) {
        line.push_back(csvText(column.name));
        writers.push_back(std::visit([](const auto& cells) { return csvWriter(cells); }, column.cells));
    }
    std::ofstream file(path, std::ios::binary);
    file << join(line, ",") << '\n';
    for (int row = 0; row < table.rows(); ++row) {
        std::ranges::transform(writers, line.begin(), [&](const CellWriter& writer) { return writer(row); });
        file << join(line, ",") << '\n';
    }
    if (!file.flush())
        throw Error("Writing the table failed. Is the disk full?");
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

void writeParquet(const Table& table, const std::filesystem::path& path)
{
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const Table::Column& column : table.columns) {
        arrays.push_back(std::visit([](const auto& cells) { return toArrow(cells); }, column.cells));
        fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    const auto file = checked(arrow::io::FileOutputStream::Open(path.string()));
    check(parquet::arrow::WriteTable(*arrow::Table::Make(arrow::schema(fields), arrays),
                                     arrow::system_memory_pool(), file));
    check(file->Close());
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
    (lowerCase(path.extension().string()) == ".csv" ? writeCsv : writeParquet)(table, file.path());
    file.commit();
}

} // namespace lockstep
