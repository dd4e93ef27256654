#include "core/io/logs/ReviewSheets.h"

#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/logs/Anonymity.h"
#include "core/io/logs/Candidates.h"
#include "core/io/logs/NestedReviews.h"
#include "core/io/logs/Ratings.h"
#include "core/io/sheets/Folders.h"
#include "core/io/sheets/SheetReader.h"

#include <set>
#include <utility>

namespace lockstep {
namespace {

/// What a column's name says of the replies in its file.
enum class ReplyMark { None, Parent, AnyParent, Kind };

ReplyMark replyMarkOf(const std::string& name)
{
    static const std::map<std::string, ReplyMark> marks{{"commentparent", ReplyMark::Parent},
                                                        {"replyto", ReplyMark::Parent},
                                                        {"replytoid", ReplyMark::Parent},
                                                        {"inreplyto", ReplyMark::Parent},
                                                        {"inreplytoid", ReplyMark::Parent},
                                                        {"parentreviewid", ReplyMark::Parent},
                                                        {"parentcommentid", ReplyMark::Parent},
                                                        {"isreply", ReplyMark::Parent},
                                                        {"parent", ReplyMark::AnyParent},
                                                        {"parentid", ReplyMark::AnyParent},
                                                        {"commenttype", ReplyMark::Kind},
                                                        {"type", ReplyMark::Kind},
                                                        {"kind", ReplyMark::Kind}};
    const auto mark = marks.find(simplified(name));
    return mark == marks.end() ? ReplyMark::None : mark->second;
}

/// A shop's replies would look like self-dealing. A "parent_id" may also be a product's, and a seller may
/// praise itself, so those count only in a row without stars.
std::vector<int> repliesIn(const Sheet& sheet)
{
    static const std::set<std::string_view> replyKinds{"reply", "response", "order_note", "pingback"};
    std::map<int, ReplyMark> marks;
    for (int column = 0; column < countOf(sheet.header()); ++column)
        if (const ReplyMark mark = replyMarkOf(sheet.header()[column]); mark != ReplyMark::None)
            marks[column] = mark;
    const auto columnOf = [&](Role role) {
        const std::vector<int> best = bestColumnsFor(sheet, role, {});
        return best.empty() ? -1 : best.front();
    };
    const int rating = columnOf(Role::Rating);
    const int reviewer = columnOf(Role::Reviewer);
    const int seller = columnOf(Role::Seller);
    const auto isUnrated = [&](int row) { return rating >= 0 && meansMissing(sheet.cell(row, rating)); };
    const auto isMarked = [&](int row, const std::pair<const int, ReplyMark>& mark) {
        const std::string_view cell = sheet.cell(row, mark.first);
        if (mark.second == ReplyMark::Kind)
            return replyKinds.contains(lowerCase(cell));
        return !mayBePlaceholder(cell) && canonicalLabel(cell) != "0" &&
               (mark.second == ReplyMark::Parent || isUnrated(row));
    };
    std::vector<int> replies;
    for (int row = 0; row < sheet.rows(); ++row)
        if (std::ranges::any_of(marks, std::bind_front(isMarked, row)) ||
            (seller >= 0 && reviewer >= 0 && isUnrated(row) && !sheet.cell(row, seller).empty() &&
             sheet.cell(row, seller) == sheet.cell(row, reviewer)))
            replies.push_back(row);
    return replies;
}

/// Small parts would each have too little to choose their columns, dates and scale by.
std::vector<Sheet> withPartsJoined(std::vector<Sheet> sheets)
{
    std::vector<Sheet> joined;
    std::map<std::pair<std::vector<std::string>, int>, int> wholes; // by header and width
    for (Sheet& sheet : sheets) {
        const auto [whole, isFirst] = wholes.try_emplace(
            {sheet.header(), sheet.isPart() ? sheet.columns() : -1 - countOf(joined)}, countOf(joined));
        if (isFirst)
            joined.push_back(std::move(sheet));
        else
            joined[whole->second].addPart(std::exchange(sheet, Sheet("")));
    }
    return joined;
}

} // namespace

std::vector<Sheet> readLogSheets(const Paths& files, const ImportOptions& options,
                                 const ImportSettings& earlier, const Progress& progress,
                                 std::vector<std::string>& passedOver)
{
    std::vector<std::string> names;
    for (const auto& choice : options.columns)
        names.push_back(choice.second);
    for (const ImportSettings& layout : layoutsIn(earlier))
        for (const auto& choice : optionsFrom(layout).columns)
            names.push_back(choice.second);
    SheetRequest request{.isHeader = [&](const auto& cells) { return isLogHeader(cells, names); },
                         .encoding = options.encoding,
                         .table = options.table,
                         .progress = progress,
                         .delimiter = options.delimiter,
                         .usualDelimiter = earlier.contains("delimiter") ? earlier.at("delimiter") : "",
                         .isComplete = namesBothIds};
    std::vector<Sheet> sheets;
    for (const std::filesystem::path& file : files) {
        const bool repeatsQuery = options.query.empty() && options.table.empty() &&
                                  !options.heldTables.contains(file) && isDatabase(file);
        request.query = repeatsQuery ? optionsFrom(earlier).query : options.query;
        for (Sheet& read : sheetsOf(file, options, request, passedOver)) {
            addPartitions(read, file);
            Sheet& sheet = sheets.emplace_back(withReviewsUnnested(std::move(read), request));
            if (options.productFromName)
                sheet.addColumn("file name", nameLessEndings(sheet.name()));
        }
    }
    sheets = withPartsJoined(std::move(sheets));
    for (Sheet& sheet : sheets)
        if (const std::vector<int> replies = repliesIn(sheet); !replies.empty())
            sheet.setAside(replies, isReply);
    return sheets;
}

} // namespace lockstep
