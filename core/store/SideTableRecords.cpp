#include "core/store/Records.h"

#include <format>

namespace lockstep {

void writeSideTables(SQLite::Database& database, const SideTables& sides)
{
    database.exec("DELETE FROM side_tables");
    Arrays(database, "sides/").removeAll();
    for (int position = 0; const auto& table : sides.tables()) {
        Insert(database, "INSERT INTO side_tables VALUES (?, ?, ?)")(position, table->file,
                                                                     keyOf(table->about));
        Arrays arrays(database, std::format("sides/{}/", position++));
        std::vector<std::string> names;
        std::vector<std::uint8_t> meanings;
        std::vector<std::uint8_t> traces;
        for (const SideColumn& column : table->columns) {
            arrays.write(std::format("{}/values", names.size()), column.values);
            names.push_back(column.name);
            meanings.push_back(static_cast<std::uint8_t>(column.meaning));
            traces.push_back(static_cast<std::uint8_t>(column.trace));
        }
        arrays.write("ids", table->ids);
        arrays.write("names", names);
        arrays.write("meanings", meanings);
        arrays.write("traces", traces);
    }
}

SideTables readSideTables(SQLite::Database& database)
{
    SideTables sides;
    forEachRow(
        database, "SELECT position, file, about FROM side_tables ORDER BY position", [&](ResultRow row) {
            Arrays arrays(database, std::format("sides/{}/", row.count()));
            SideTable table{row.text(), fromKey<About>(aboutKeys, row.text())};
            std::vector<std::string> names;
            std::vector<std::uint8_t> meanings;
            std::vector<std::uint8_t> traces;
            arrays.read("ids", table.ids);
            arrays.read("names", names);
            arrays.read("meanings", meanings);
            arrays.read("traces", traces);
            expect(std::ranges::is_sorted(table.ids) && meanings.size() == names.size() &&
                       traces.size() == names.size(),
                   "a side table is out of shape");
            for (int place = 0; place < countOf(names); ++place) {
                SideColumn column{names[place], static_cast<SideColumn::Meaning>(meanings[place]),
                                  static_cast<Trace>(traces[place])};
                arrays.read(std::format("{}/values", place), column.values);
                expect(column.values.size() == table.ids.size() &&
                           column.meaning <= SideColumn::Meaning::Brand && column.trace <= Trace::Other,
                       "a side table is out of shape");
                table.columns.push_back(std::move(column));
            }
            sides.add(std::move(table));
        });
    return sides;
}

} // namespace lockstep
