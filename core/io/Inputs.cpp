#include "core/io/Inputs.h"

#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/SheetReader.h"

namespace lockstep {
namespace {

void addCells(const Sheet& sheet, Sha256& hash)
{
    std::string line;
    for (int row = -1; row < sheet.rows(); ++row) {
        line.clear();
        for (int column = 0; column < sheet.columns(); ++column)
            (line += row < 0 ? sheet.header()[column] : sheet.cell(row, column)) += '\0';
        hash.add(line);
    }
}

} // namespace

std::vector<Sheet> sheetsOf(const std::filesystem::path& input, const ImportOptions& options,
                            const SheetRequest& request, std::vector<std::string>& passedOver)
{
    if (!options.heldTables.contains(input))
        return readSheets(input, request, passedOver);
    std::vector<Sheet> sheets;
    sheets.push_back(*options.heldTables.at(input));
    return sheets;
}

Sheet sheetOf(const std::filesystem::path& input, const ImportOptions& options, const SheetRequest& request)
{
    return options.heldTables.contains(input) ? *options.heldTables.at(input) : readSheet(input, request);
}

std::string sha256Of(const Paths& inputs, const ImportOptions& options)
{
    Sha256 hash;
    if (options.heldGraph)
        for (const auto& [name, array] : *options.heldGraph)
            hash.add(name).add(array.shapeInWords()).add(array.bytes);
    for (const std::filesystem::path& input : inputs) {
        if (options.heldTables.contains(input))
            addCells(*options.heldTables.at(input), hash);
        else
            hash.addFile(input);
    }
    return hash.finish();
}

} // namespace lockstep
