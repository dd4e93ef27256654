#include "core/io/sheets/ArrowSheet.h"

#include "core/base/Text.h"
#include "core/io/ArrowStatus.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/TextFile.h"

#include <arrow/array.h>
#include <arrow/c/bridge.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/record_batch.h>
#include <nlohmann/json.hpp>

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

ArrayPointer withoutDictionary(const arrow::DictionaryArray& array)
{
    ArrayPointer values = array.dictionary();
    if (values->type_id() == arrow::Type::STRING_VIEW) // as Polars has them; Arrow cannot pick from those
        values = checked(arrow::compute::Cast(*values, arrow::large_utf8()));
    return checked(arrow::compute::Take(*values, *array.indices()));
}

class Column;
void addColumns(const ArrayPointer& array, std::vector<Column>& columns);

/// One column of some rows, as text.
class Column {
public:
    explicit Column(ArrayPointer array)
    {
        if (array->type_id() == arrow::Type::DICTIONARY)
            array = withoutDictionary(static_cast<const arrow::DictionaryArray&>(*array));
        // The values are in UTC whatever their zone.
        if (array->type_id() == arrow::Type::TIMESTAMP)
            array = checked(array->View(
                arrow::timestamp(static_cast<const arrow::TimestampType&>(*array->type()).unit())));
        if (array->type_id() == arrow::Type::EXTENSION) {
            m_isUuid =
                static_cast<const arrow::ExtensionType&>(*array->type()).extension_name() == "arrow.uuid";
            array = static_cast<const arrow::ExtensionArray&>(*array).storage();
        }
        m_type = array->type_id();
        if (arrow::is_var_length_list(m_type))
            takeLists(*array);
        else if (const auto texts = arrow::compute::Cast(*array, isBytes() || arrow::is_string(m_type)
                                                                     ? arrow::large_binary()
                                                                     : arrow::large_utf8());
                 texts.ok())
            m_texts = std::static_pointer_cast<arrow::LargeBinaryArray>(*texts);
    }

    /// A list of records is spelled as JSON. What has no spelling, such as any other list, is blank.
    std::string at(std::int64_t row) const
    {
        if (m_lists)
            return listAt(row);
        if (!m_texts || m_texts->IsNull(row))
            return {};
        const std::string_view text = m_texts->GetView(row);
        if (arrow::is_floating(m_type))
            return text == "nan" ? ""
                                 : plainNumber(text, m_type == arrow::Type::DOUBLE ? exactInDoubles
                                                                                   : exactInSpreadsheets);
        if (const std::size_t point = text.find('.');
            arrow::is_decimal(m_type) && text.find_first_not_of(".0", point) == std::string_view::npos)
            return std::string(text.substr(0, point));
        if (m_isUuid)
            return hexOf(text).insert(20, "-").insert(16, "-").insert(12, "-").insert(8, "-");
        return isBytes() ? textOrHex(text) : decodedText(text);
    }

private:
    bool isBytes() const
    {
        return arrow::is_binary(m_type) || m_type == arrow::Type::FIXED_SIZE_BINARY ||
               m_type == arrow::Type::BINARY_VIEW;
    }

    void takeLists(const arrow::Array& array)
    {
        const auto& element = static_cast<const arrow::BaseListType&>(*array.type()).value_field();
        if (array.type_id() == arrow::Type::MAP || element->type()->id() != arrow::Type::STRUCT)
            return;
        m_lists = std::static_pointer_cast<arrow::LargeListArray>(
            checked(arrow::compute::Cast(array, arrow::large_list(element))));
        for (const auto& inner : element->type()->fields())
            addNames(*inner, {}, m_innerNames);
        addColumns(m_lists->values(), m_inner);
    }

    std::string listAt(std::int64_t row) const
    {
        nlohmann::ordered_json list;
        for (std::int64_t place = m_lists->value_offset(row); place < m_lists->value_offset(row + 1);
             ++place) {
            nlohmann::ordered_json& record = list.emplace_back();
            for (int column = 0; column < countOf(m_inner); ++column)
                record[m_innerNames[column]] = m_inner[column].at(place);
        }
        return list.empty() ? "" : list.dump();
    }

    arrow::Type::type m_type = arrow::Type::NA;
    bool m_isUuid = false;
    std::shared_ptr<arrow::LargeBinaryArray> m_texts;
    std::shared_ptr<arrow::LargeListArray> m_lists;
    std::vector<std::string> m_innerNames;
    std::vector<Column> m_inner;
};

void addColumns(const ArrayPointer& array, std::vector<Column>& columns)
{
    if (array->type_id() != arrow::Type::STRUCT)
        columns.emplace_back(array);
    else
        for (const ArrayPointer& inner : checked(static_cast<const arrow::StructArray&>(*array).Flatten()))
            addColumns(inner, columns);
}

} // namespace

void fillFrom(arrow::RecordBatchReader& batches, std::int64_t rows, const SheetRequest& request, Sheet& sheet)
{
    constexpr std::int64_t rowsAtOnce = 8192;
    std::vector<std::string> names;
    for (const auto& field : batches.schema()->fields())
        addNames(*field, {}, names);
    sheet.setHeader(std::move(names));

    while (const auto batch = checked(batches.Next())) {
        check(batch->Validate());
        for (std::int64_t first = 0; first < batch->num_rows(); first += rowsAtOnce) {
            std::vector<Column> columns;
            for (const ArrayPointer& array : batch->columns())
                addColumns(array->Slice(first, rowsAtOnce), columns);
            for (std::int64_t row = 0; row < std::min(rowsAtOnce, batch->num_rows() - first); ++row) {
                request.pace(sheet.rows(), sheet.rows() / std::max(1.0, static_cast<double>(rows)));
                for (int column = 0; column < countOf(columns); ++column)
                    sheet.set(column, columns[column].at(row));
                sheet.endRow(sheet.rows() + 1);
            }
        }
    }
}

Sheet readArrowStream(const std::string& name, ArrowArrayStream& stream, std::int64_t rows,
                      const Progress& progress)
{
    Sheet sheet(name);
    fillFrom(*checked(arrow::ImportRecordBatchReader(&stream)), rows, {.progress = progress}, sheet);
    return sheet;
}

} // namespace lockstep
