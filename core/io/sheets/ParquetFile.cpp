#include "core/base/Text.h"
#include "core/io/ArrowStatus.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>

namespace lockstep {
namespace {

using ArrayPointer = std::shared_ptr<arrow::Array>;

/// The names of a column, or of the columns within it.
void addNames(const arrow::Field& field, const std::string& outer, std::vector<std::string>& names)
{
    if (field.type()->id() != arrow::Type::STRUCT)
        names.push_back(field.name().starts_with("__index_level_") ? "" : decodedText(outer + field.name()));
    else
        for (const auto& inner : field.type()->fields())
            addNames(*inner, outer + field.name() + '.', names);
}

/// One column of some rows, as text.
class Column {
public:
    explicit Column(ArrayPointer array)
        : m_isReal(arrow::is_floating(array->type_id())), m_isBytes(isBytes(*array))
    {
        // The values are in UTC whatever their zone.
        if (array->type_id() == arrow::Type::TIMESTAMP)
            array = checked(array->View(
                arrow::timestamp(static_cast<const arrow::TimestampType&>(*array->type()).unit())));
        if (array->type_id() == arrow::Type::EXTENSION)
            array = static_cast<const arrow::ExtensionArray&>(*array).storage();
        const bool isText = isBytes(*array) || arrow::is_string(array->type_id());
        if (const auto texts =
                arrow::compute::Cast(*array, isText ? arrow::large_binary() : arrow::large_utf8());
            texts.ok())
            m_texts = std::static_pointer_cast<arrow::LargeBinaryArray>(*texts);
    }

    /// What has no spelling, such as a list, is blank.
    std::string at(std::int64_t row) const
    {
        if (!m_texts || m_texts->IsNull(row))
            return {};
        const std::string_view text = m_texts->GetView(row);
        if (m_isReal)
            return text == "nan" ? "" : plainNumber(text);
        return m_isBytes ? textOrHex(text) : decodedText(text);
    }

private:
    static bool isBytes(const arrow::Array& array)
    {
        return arrow::is_binary(array.type_id()) || array.type_id() == arrow::Type::FIXED_SIZE_BINARY ||
               array.type_id() == arrow::Type::EXTENSION;
    }

    bool m_isReal;
    bool m_isBytes;
    std::shared_ptr<arrow::LargeBinaryArray> m_texts;
};

void addColumns(const ArrayPointer& array, std::vector<Column>& columns)
{
    if (array->type_id() != arrow::Type::STRUCT)
        columns.emplace_back(array);
    else
        for (const ArrayPointer& inner : checked(static_cast<const arrow::StructArray&>(*array).Flatten()))
            addColumns(inner, columns);
}

void fill(Sheet& sheet, std::string_view bytes, const SheetRequest& request)
{
    parquet::arrow::FileReaderBuilder builder;
    builder.memory_pool(arrow::system_memory_pool());
    check(builder.Open(std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes)),
                       parquet::ReaderProperties(arrow::system_memory_pool())));
    const auto metadata = builder.raw_reader()->metadata();
    std::int64_t room = mostFileBytes();
    for (int group = 0; group < metadata->num_row_groups(); ++group) {
        room -= std::max<std::int64_t>(metadata->RowGroup(group)->total_byte_size(), 0);
        if (room < 0)
            refuseLargeFile(sheet.name());
    }
    const auto file = checked(builder.Build());
    file->set_batch_size(8192);
    const auto batches = checked(file->GetRecordBatchReader());
    std::vector<std::string> names;
    for (const auto& field : batches->schema()->fields())
        addNames(*field, {}, names);
    sheet.setHeader(std::move(names));

    while (const auto batch = checked(batches->Next())) {
        check(batch->Validate());
        std::vector<Column> columns;
        for (const ArrayPointer& array : batch->columns())
            addColumns(array, columns);
        for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
            request.pace(sheet.rows(),
                         sheet.rows() / std::max(1.0, static_cast<double>(metadata->num_rows())));
            for (int column = 0; column < countOf(columns); ++column)
                sheet.set(column, columns[column].at(row));
            sheet.endRow(sheet.rows() + 1);
        }
    }
}

} // namespace

Sheet readParquet(const std::string& name, std::string_view bytes, const SheetRequest& request)
{
    Sheet sheet(name);
    const std::string advice = " is cut off, or is not a Parquet file. Copy or save it again.";
    try {
        fill(sheet, bytes, request);
    } catch (const InputError&) {
        throw;
    } catch (const Error&) {
        throw InputError(name + advice);
    } catch (const parquet::ParquetException&) {
        throw InputError(name + advice);
    }
    return sheet;
}

} // namespace lockstep
