#include "core/io/logs/SideTableReader.h"

#include "core/base/Spelling.h"
#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/logs/Columns.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/DateReader.h"
#include "core/io/sheets/TextFile.h"

#include <format>
#include <regex>
#include <unordered_set>

namespace lockstep {
namespace {

constexpr int mostSideColumns = 200;

/// "Sign-up date" as "signupdate". It is cut short, since std::regex recurses for each letter.
std::string plainName(std::string_view name)
{
    std::string letters = lowerCase(name.substr(0, 80));
    std::erase_if(letters, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
    return letters;
}

SideColumn::Meaning meaningOf(const std::string& name, About about)
{
    static const std::string owner = "(user|customer|reviewer|account|author|profile|product|item|listing|"
                                     "game|app|seller|shop|store|business|company|vendor|merchant)";
    static const std::regex names(owner + "?(display|full|nick|screen)?(name|title)");
    static const std::regex signUps(owner + "?(date)?(signup|signedup|registration|registered|created|"
                                            "creation|joined|join|membersince)(date|time|at|on)?");
    static const std::regex brands("(brand|publisher|manufacturer|maker)(name|id)?");
    const std::string plain = plainName(name);
    if (about <= About::Sellers && std::regex_match(plain, names))
        return SideColumn::Meaning::Name;
    if (about == About::Reviewers && std::regex_match(plain, signUps))
        return SideColumn::Meaning::SignUp;
    return about == About::Products && std::regex_match(plain, brands) ? SideColumn::Meaning::Brand
                                                                       : SideColumn::Meaning::Other;
}

/// In a table of sellers, "shop_address" is a trace too.
Trace traceOf(const std::string& name, About about, const ImportOptions& options)
{
    static const std::regex owners(
        "seller|shop|store|business|company|vendor|merchant|owner|returns?|payout|last");
    const Trace named =
        about == About::Products
            ? Trace::None
            : traceOfName(about == About::Sellers ? std::regex_replace(plainName(name), owners, "") : name);
    if (std::ranges::count(options.traces, plainName(name), plainName) > 0)
        return named == Trace::None ? Trace::Other : named;
    return options.ignoresTraceNames ? Trace::None : named;
}

Sheet attachedSheet(const ImportOptions& options, const Progress& progress)
{
    const auto isHeader = [](const std::vector<std::string>& cells) {
        return std::ranges::any_of(cells, [](const std::string& cell) {
            return roleOfName(cell) || plainName(cell) == "id" || traceOfName(cell) != Trace::None ||
                   meaningOf(cell, About::Reviewers) != SideColumn::Meaning::Other;
        });
    };
    return sheetOf(options.attach, options,
                   {isHeader, options.encoding, options.table, options.query, progress});
}

/// A column as the ids of one kind.
struct Fit {
    About about = About::Reviewers;
    int column = 0;
    bool isNamedSo = false;
    int known = 0; ///< distinct ids that the log has
};

Fit bestFit(const Sheet& sheet, const ReviewLog& log, About about)
{
    constexpr std::array roles{Role::Reviewer, Role::Product, Role::Seller, Role::ReviewId, Role::Order};
    const std::span<const std::string> ids = log.idsAbout(about);
    const std::unordered_set<std::string_view> inLog(ids.begin(), ids.end());
    Fit best{about};
    for (int column = 0; column < sheet.columns(); ++column) {
        const std::string& name = sheet.header()[column];
        const std::optional<Role> role = roleOfName(name);
        const bool isNamedSo = role == roles.at(static_cast<std::size_t>(about));
        // Counts and prices would match ids that are small numbers.
        if (!isNamedSo && column > 0 && !plainName(name).ends_with("id") && !sheet.header().front().empty())
            continue;
        std::unordered_set<std::string_view> known;
        for (int row = 0; row < sheet.rows(); ++row)
            if (const std::string_view id = plainId(sheet.cell(row, column));
                !id.empty() && inLog.contains(id))
                known.insert(id);
        if (!known.empty() && std::pair(isNamedSo, countOf(known)) > std::pair(best.isNamedSo, best.known))
            best = {about, column, isNamedSo, countOf(known)};
    }
    return best;
}

Fit chosenFit(const Sheet& sheet, const ReviewLog& log, const std::string& wanted)
{
    std::vector<Fit> fits;
    for (const About about :
         {About::Reviewers, About::Products, About::Sellers, About::Reviews, About::Orders})
        if ((wanted.empty() || wanted == keyOf(about) || (wanted == "reviews" && about == About::Orders)) &&
            (about != About::Sellers || log.hasSellers))
            if (const Fit fit = bestFit(sheet, log, about); fit.known > 0)
                fits.push_back(fit);
    if (fits.empty())
        throw InputError(std::format(
            "No column of {} has ids of this log's {}. Its first row starts with {}. Check that the files "
            "belong together, and put the ids first.",
            sheet.name(), wanted.empty() ? "reviewers, products, sellers, reviews or orders" : wanted,
            inQuotes(sheet.cell(0, 0))));
    if (std::ranges::any_of(fits, &Fit::isNamedSo))
        std::erase_if(fits, std::not_fn(&Fit::isNamedSo));
    // A table of products may name their sellers too, which are fewer.
    std::ranges::stable_sort(fits, {}, [](const Fit& fit) { return std::pair(-fit.known, fit.column); });
    std::vector<AmbiguousInput::Answer> answers;
    for (const Fit& fit : fits)
        if (fit.column == fits.front().column && 2 * fit.known >= fits.front().known)
            answers.push_back({keyOf(fit.about), capitalised(keyOf(fit.about))});
    if (answers.size() > 1 && wanted.empty())
        throw AmbiguousInput("Whose ids does " + sheet.name() + " have?", "--about", answers);
    return fits.front();
}

void readAsDates(std::vector<std::string>& values, const std::string& format)
{
    const std::vector<std::string_view> filled =
        filtered(std::vector<std::string_view>(values.begin(), values.end()), std::not_fn(meansMissing));
    const DateReader reader(filled, format);
    for (std::string& value : values)
        if (const std::optional<Time> time = reader.read(value))
            value = isoDate(dayOf(*time));
}

/// Such as the titles of a seller's products.
bool hasSeveralForOneId(const SideTable& table, const SideColumn& column)
{
    int several = 0;
    for (int row = 1; row < countOf(table.ids); ++row)
        several +=
            table.ids[row] == table.ids[row - 1] && column.values[row] != column.values[row - 1] ? 1 : 0;
    return 10 * several > countOf(table.ids);
}

} // namespace

SideTable readSideTable(const ImportOptions& options, const ReviewLog& log, const Progress& progress)
{
    const Sheet sheet = attachedSheet(options, progress);
    if (sheet.header().empty() || sheet.rows() == 0 || sheet.columns() < 2 ||
        sheet.columns() > mostSideColumns)
        throw InputError(std::format("{} cannot be attached. It takes a header, then rows with an id and "
                                     "from 1 to {} more columns. Name the ids' column \"id\".",
                                     sheet.name(), mostSideColumns - 1));
    if (!sheet.misshapen().empty())
        throw InputError(std::format("At line {} of {}, {}. Mend that row, or remove it.",
                                     sheet.misshapen().front().line, sheet.name(),
                                     sheet.misshapen().front().reason));
    for (const std::string& name : options.traces)
        if (std::ranges::count(sheet.header(), plainName(name), plainName) == 0)
            throw unknownName("column", name, sheet.header());

    const Fit fit = chosenFit(sheet, log, options.about);
    const auto idAt = [&](int row) { return plainId(sheet.cell(row, fit.column)); };
    std::vector<int> rows = filtered(indicesUpTo(sheet.rows()), [&](int row) { return !idAt(row).empty(); });
    std::ranges::stable_sort(rows, {}, idAt);
    const auto cellsIn = [&](int column) {
        std::vector<std::string> cells;
        cells.reserve(rows.size());
        for (const int row : rows) {
            requireDecoded(sheet.cell(row, column), sheet.name(), sheet.line(row));
            cells.emplace_back(plainId(sheet.cell(row, column)));
        }
        return cells;
    };
    SideTable table{sheet.name(), fit.about, cellsIn(fit.column)};
    for (int place = 0; place < sheet.columns(); ++place) {
        progress.checkpoint("Reading the table", 1.0 * place / sheet.columns());
        const std::string& name = sheet.header()[place];
        if (place == fit.column || name.empty() ||
            std::ranges::count(table.columns, name, &SideColumn::name) > 0)
            continue;
        SideColumn column{name, meaningOf(name, fit.about), traceOf(name, fit.about, options),
                          cellsIn(place)};
        if (column.meaning == SideColumn::Meaning::SignUp)
            readAsDates(column.values, options.dateFormat);
        // "seller_name" in a table of products is not their name.
        const bool isAnothers = roleOfName(name) == Role::Seller && fit.about != About::Sellers;
        if (column.meaning == SideColumn::Meaning::Name && (isAnothers || hasSeveralForOneId(table, column)))
            column.meaning = SideColumn::Meaning::Other;
        table.columns.push_back(std::move(column));
    }
    return table;
}

bool looksLikeSideTable(const std::filesystem::path& file, const ReviewLog& log, const Progress& progress)
{
    try {
        const Sheet sheet = attachedSheet({.attach = file}, progress);
        const auto has = [&](Role role) { return std::ranges::count(sheet.header(), role, roleOfName) > 0; };
        const bool isOfIds = has(Role::ReviewId) || has(Role::Order);
        if (sheet.header().empty() || sheet.rows() == 0 || sheet.columns() > mostSideColumns ||
            (has(Role::Reviewer) && has(Role::Product) && (!isOfIds || has(Role::Rating) || has(Role::Text))))
            return false;
        chosenFit(sheet, log, {});
        return true;
    } catch (const AmbiguousInput& question) {
        return question.option() == "--about";
    } catch (const InputError&) {
        return false; // reading it as a log will say why
    }
}

} // namespace lockstep
