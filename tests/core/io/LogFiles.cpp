#include "LogFiles.h"

#include "GraphFiles.h"
#include "core/base/Text.h"
#include "core/io/tables/Table.h"
#include "tests/support/Support.h"

#undef signals // Qt's macro is a name in Arrow's headers
#include <SQLiteCpp/Database.h>
#include <arrow/util/compression.h>
#include <nlohmann/json.hpp>

#include <arrow/array.h>
#include <arrow/array/util.h>
#include <arrow/extension/uuid.h>
#include <arrow/io/memory.h>
#include <arrow/scalar.h>
#include <arrow/table.h>
#include <format>
#include <numeric>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>

namespace lockstep {
namespace {

std::string compressed(const std::string& bytes, arrow::Compression::type method)
{
    const auto codec = arrow::util::Codec::Create(method).ValueOrDie();
    const auto* plain = reinterpret_cast<const std::uint8_t*>(bytes.data());
    std::string packed(codec->MaxCompressedLen(std::ssize(bytes), plain), '\0');
    packed.resize(codec
                      ->Compress(std::ssize(bytes), plain, std::ssize(packed),
                                 reinterpret_cast<std::uint8_t*>(packed.data()))
                      .ValueOrDie());
    return packed;
}

std::string quotedRow(std::vector<std::string> cells, char quote, char delimiter)
{
    for (std::string& cell : cells)
        cell = std::format("{0}{1}{0}", quote, join(split(cell, quote), std::string(2, quote)));
    return join(cells, std::string(1, delimiter));
}

} // namespace

std::string delimitedOf(const Grid& grid, char delimiter)
{
    std::string text;
    for (const auto& row : grid)
        text += quotedRow(row, '"', delimiter) + "\r\n";
    return text;
}

std::string jsonOf(const Grid& grid, const std::string& between, int indent)
{
    std::vector<std::string> objects;
    for (const auto& row : std::span(grid).subspan(1)) {
        nlohmann::ordered_json object;
        for (std::size_t column = 0; column < row.size(); ++column)
            if (!row[column].empty())
                object[grid[0][column]] = row[column];
        objects.push_back(object.dump(indent));
    }
    return join(objects, between);
}

std::string parquetOf(const Grid& grid)
{
    Table table;
    for (std::size_t column = 0; column < grid[0].size(); ++column) {
        Table::Texts cells(grid.size() - 1);
        for (std::size_t row = 0; row < cells.size(); ++row)
            cells[row] = grid[row + 1][column];
        table.columns.push_back({grid[0][column], cells});
    }
    const Scratch scratch;
    writeTable(table, scratch.path("t.parquet"));
    return readFile(scratch.path("t.parquet"));
}

std::string typedParquet()
{
    const auto one = [](const std::shared_ptr<arrow::Scalar>& value) {
        return arrow::MakeArrayFromScalar(*value, 1).ValueOrDie();
    };
    std::string bytes(16, '\0');
    std::iota(bytes.begin(), bytes.end(), '\0');
    const auto author = arrow::ExtensionType::WrapArray(
        arrow::extension::uuid(), one(std::make_shared<arrow::FixedSizeBinaryScalar>(bytes)));
    const auto review = arrow::StructArray::Make({author, one(arrow::MakeScalar(5))},
                                                 std::vector<std::string>{"user", "stars"})
                            .ValueOrDie();
    const arrow::Int32Array offsets(2, arrow::Buffer::FromVector(std::vector{0, 1}));
    const arrow::ArrayVector columns{
        one(arrow::MakeScalar(9007199254740991.0)),
        one(std::make_shared<arrow::Decimal128Scalar>(arrow::Decimal128("1234567890123456789000"),
                                                      arrow::decimal128(38, 2))),
        arrow::ListArray::FromArrays(offsets, *review).ValueOrDie()};
    const auto schema = arrow::schema(
        {{"item", columns[0]->type()}, {"seller", columns[1]->type()}, {"reviews", columns[2]->type()}});
    const auto out = arrow::io::BufferOutputStream::Create().ValueOrDie();
    PARQUET_THROW_NOT_OK(
        parquet::arrow::WriteTable(*arrow::Table::Make(schema, columns), arrow::default_memory_pool(), out));
    return out->Finish().ValueOrDie()->ToString();
}

std::string databaseOf(const Grid& grid, const std::string& statements)
{
    const Scratch scratch;
    std::string sql =
        std::format("PRAGMA synchronous = OFF; CREATE TABLE t ({});", quotedRow(grid[0], '"', ','));
    for (const auto& row : std::span(grid).subspan(1))
        sql += std::format("INSERT INTO t VALUES ({});", quotedRow(row, '\'', ','));
    SQLite::Database(scratch.path("t.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(sql + statements);
    return readFile(scratch.path("t.db"));
}

std::string worksheetOf(const Grid& grid)
{
    std::string xml;
    for (const auto& row : grid) {
        xml += "<row>";
        for (const std::string& cell : row)
            xml += std::format("<c t='inlineStr'><is><t>{}</t></is></c>",
                               QString::fromStdString(cell).toHtmlEscaped().toStdString());
        xml += "</row>";
    }
    return xml;
}

std::string workbookOf(const WorkbookParts& parts)
{
    Files files{{"xl/texts.xml", "<sst>" + parts.sharedTexts + "</sst>"},
                {"xl/styles.xml", "<styleSheet>" + parts.styles + "</styleSheet>"}};
    std::string relations = "<Relationship Id='a' Type='x/sharedStrings' Target='texts.xml'/>"
                            "<Relationship Id='b' Type='x/styles' Target='/xl/styles.xml'/>";
    std::string sheets;
    for (int number = 1; const auto& [attributes, rows] : parts.sheets) {
        sheets += std::format("<sheet {} r:id='r{}'/>", attributes, number);
        relations +=
            std::format("<Relationship Id='r{0}' Type='x/worksheet' Target='worksheets/{0}.xml'/>", number);
        files[std::format("xl/worksheets/{}.xml", number++)] =
            std::format("<worksheet><sheetData>{}</sheetData></worksheet>", rows);
    }
    files["xl/workbook.xml"] =
        std::format("<workbook><workbookPr {}/><sheets>{}</sheets></workbook>", parts.properties, sheets);
    files["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
    return zipOf(files);
}

std::string gzipOf(const std::string& bytes)
{
    return compressed(bytes, arrow::Compression::GZIP);
}

std::string zstdOf(const std::string& bytes)
{
    return compressed(bytes, arrow::Compression::ZSTD);
}

} // namespace lockstep
