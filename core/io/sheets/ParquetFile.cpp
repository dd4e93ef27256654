#include "core/io/ArrowStatus.h"
#include "core/io/Limits.h"
#include "core/io/sheets/ArrowSheet.h"
#include "core/io/sheets/Formats.h"

#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>

namespace lockstep {
namespace {

void fill(Sheet& sheet, std::string_view bytes, const SheetRequest& request)
{
    parquet::arrow::FileReaderBuilder builder;
    builder.memory_pool(arrow::system_memory_pool());
    parquet::ArrowReaderProperties properties;
    properties.set_arrow_extensions_enabled(true); // which tell a UUID from other bytes
    builder.properties(properties);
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
    fillFrom(*checked(file->GetRecordBatchReader()), metadata->num_rows(), request, sheet);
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
