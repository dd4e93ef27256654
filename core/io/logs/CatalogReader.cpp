#include "core/io/logs/CatalogReader.h"

#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/logs/Anonymity.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/TextFile.h"

#include <format>
#include <set>

namespace lockstep {
namespace {

bool isCatalogHeader(const std::vector<std::string>& cells)
{
    return std::ranges::any_of(cells, [](const std::string& cell) {
        return roleOfName(cell) == Role::Product || roleOfName(cell) == Role::Seller;
    });
}

/// Those of the product and the seller.
std::pair<int, int> columnsOf(const Sheet& sheet)
{
    if (sheet.columns() < 2 || sheet.rows() == 0)
        throw InputError(sheet.name() + " is not a catalogue. Each row needs a product and its seller.");
    ColumnRoles roles = guessColumns(sheet, {});
    if (const std::optional<int> id = columnNamed(sheet, "id"))
        roles.try_emplace(Role::Product, *id);
    const auto columnOr = [&](Role role, int other) { return roles.contains(role) ? roles.at(role) : other; };
    if (sheet.columns() > 2 && (!roles.contains(Role::Product) || !roles.contains(Role::Seller)))
        throw InputError(
            std::format("It is not clear which columns of {} hold the product and the seller. Name those "
                        "\"product\" and \"seller\".",
                        sheet.name()));
    const int product = columnOr(Role::Product, 1 - columnOr(Role::Seller, 1));
    return {product, columnOr(Role::Seller, 1 - product)};
}

} // namespace

CatalogFile::CatalogFile(const ImportOptions& options) : name(fileNameOf(options.catalog))
{
    const Sheet sheet = sheetOf(options.catalog, options, {isCatalogHeader, options.encoding});
    const auto [productColumn, sellerColumn] = columnsOf(sheet);
    const MissingSellers missing{
        Anonymity::busyPlaceholders([&, column = sellerColumn](const Anonymity::Visit& visit) {
            for (int row = 0; row < sheet.rows(); ++row)
                visit(plainId(sheet.cell(row, column)));
        })};
    std::set<std::string, std::less<>> shared;
    for (int row = 0; row < sheet.rows(); ++row) {
        const std::string product(plainId(sheet.cell(row, productColumn)));
        const std::string_view seller = missing.orBlank(plainId(sheet.cell(row, sellerColumn)));
        for (const std::string_view id : {std::string_view(product), seller})
            requireDecoded(id, name, sheet.line(row));
        if (product.empty() || seller.empty())
            skipped.push_back(
                sheet.rejection(row, product.empty() ? "it has no product" : "it has no seller"));
        else if (sellers.try_emplace(product, seller).first->second != seller)
            shared.insert(product);
    }
    for (int row = 0; row < sheet.rows(); ++row)
        if (shared.contains(plainId(sheet.cell(row, productColumn))) &&
            !missing.orBlank(sheet.cell(row, sellerColumn)).empty())
            skipped.push_back(sheet.rejection(row, "the product has several sellers"));
    std::erase_if(sellers, [&](const auto& entry) { return shared.contains(entry.first); });
    append(skipped, sheet.misshapen());
    std::ranges::stable_sort(skipped, {}, &RejectedRow::line);
    if (sellers.empty())
        throw InputError(std::format("No row of {} can be used. At line {}, {}.", name, skipped.front().line,
                                     skipped.front().reason));
}

void CatalogFile::requireFits(const ReviewLog& log) const
{
    if (std::ranges::none_of(sellers,
                             [&](const auto& entry) { return log.findProduct(entry.first).has_value(); }))
        throw InputError(std::format(
            "No product in {} is in this log. It has {}, while the log's look like {}. Check that the "
            "files belong together and, without a header, that the product comes first.",
            name, inQuotes(sellers.begin()->first), inQuotes(log.productIds.front())));
}

} // namespace lockstep
