#include "core/io/tables/Table.h"

#include "core/io/ArrowStatus.h"

// Arrow comes before Qt, whose `signals` macro would break it.
#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>

#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <cmath>

namespace table_test {

using namespace lockstep;

namespace {

const Table sample{{{"id", Table::Texts{"007", "=1+1", ""}},
                    {"count", Table::Counts{1, -2, 0}},
                    {"score", Table::Numbers{0.1F, -1e-20F, NAN}},
                    {"date", Table::Times{1'714'694'400, std::nullopt, 0}}}};

std::string csvOf(const Table& table)
{
    const Scratch scratch;
    writeTable(table, scratch.path("table.CSV"));
    return readFile(scratch.path("table.CSV"));
}

std::shared_ptr<arrow::Table> throughParquet(const Table& table)
{
    const Scratch scratch;
    writeTable(table, scratch.path("table.parquet"));
    const auto file = checked(arrow::io::ReadableFile::Open(scratch.path("table.parquet").string()));
    return checked(checked(parquet::arrow::OpenFile(file, arrow::default_memory_pool()))->ReadTable());
}

template <typename Array>
auto cellsOf(const arrow::Table& table, const std::string& name)
{
    const auto& array = dynamic_cast<const Array&>(*table.GetColumnByName(name)->chunk(0));
    return std::vector(array.begin(), array.end());
}

template <typename T>
using Cells = std::vector<std::optional<T>>;

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void writesCsv()
    {
        QCOMPARE(csvOf(sample),
                 "id,count,score,date\n007,1,0.1,2024-05-03\n'=1+1,-2,-1e-20,\n,0,,1970-01-01\n");
    }

    void oneTimeOfDayGivesTheWholeColumnTimes()
    {
        QCOMPARE(csvOf({{{"date", Table::Times{0, 61}}}}),
                 "date\n1970-01-01T00:00:00Z\n1970-01-01T00:01:01Z\n");
    }

    void noSpreadsheetRunsACsvCell()
    {
        QCOMPARE(csvOf({{{"@name", Table::Texts{"=a", "+a", "-a", "@a", "\ta", "\ra", "a=b", "a;=b"}}}}),
                 "'@name\n'=a\n'+a\n'-a\n'@a\n\"'\ta\"\n\"'\ra\"\na=b\n\"a;=b\"\n");
    }

    void quotesWhatWouldSplitACell()
    {
        QCOMPARE(csvOf({{{"text", Table::Texts{"a,b", "\"", "a\nb", "é"}}}}),
                 "text\n\"a,b\"\n\"\"\"\"\n\"a\nb\"\né\n");
    }

    void parquetIsExact()
    {
        const auto table = throughParquet(sample);
        QCOMPARE(cellsOf<arrow::StringArray>(*table, "id"), (Cells<std::string_view>{"007", "=1+1", ""}));
        QCOMPARE(cellsOf<arrow::Int32Array>(*table, "count"), (Cells<int>{1, -2, 0}));
        QCOMPARE(cellsOf<arrow::FloatArray>(*table, "score"), (Cells<float>{0.1F, -1e-20F, std::nullopt}));
        QCOMPARE(cellsOf<arrow::TimestampArray>(*table, "date"),
                 (Cells<std::int64_t>{1'714'694'400'000, std::nullopt, 0}));
        QCOMPARE(table->field(3)->type()->ToString(), "timestamp[ms, tz=UTC]");
    }

    void aTableWithoutRowsKeepsItsColumns()
    {
        const Table empty{{{"ring", Table::Counts()}, {"kind", Table::Texts()}}};
        QCOMPARE(csvOf(empty), "ring,kind\n");
        QCOMPARE(throughParquet(empty)->ColumnNames(), (Table::Texts{"ring", "kind"}));
    }

    void aRefusedTableLeavesTheFolderAsItWas()
    {
        const Scratch scratch;
        const auto workbook = scratch.write("table.xlsx", "old");
        VERIFY_CONTAINS(inputErrorOf([&] { writeTable(sample, workbook); }), "Use .csv or .parquet");
        VERIFY_CONTAINS(inputErrorOf([&] { writeTable(sample, scratch.path("no/table.csv")); }),
                        "Cannot write");
        QCOMPARE(readFile(workbook), "old");
        QCOMPARE(scratch.fileNames(), QStringList{"table.xlsx"});
    }
};

const Suite<TableTest> suite;

} // namespace table_test

#include "TableTest.moc"
