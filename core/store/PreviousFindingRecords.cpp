#include "core/project/PreviousFindings.h"
#include "core/store/Records.h"

#include <format>

namespace lockstep {
namespace {

template <typename Outlines, typename Visit>
void forEachList(Outlines& outlines, Visit visit)
{
    for (int position = 0; auto& outline : outlines) {
        visit(std::format("{}/reviewers", position), outline.reviewers);
        visit(std::format("{}/products", position++), outline.products);
    }
}

template <typename SomeFindings, typename Visit>
void forEachPreviousArray(SomeFindings& previous, Visit visit)
{
    visit("rings", previous.rings);
    for (const Kind kind : allKinds)
        visit("flagged/" + keyOf(kind), previous.flagged[kind]);
}

} // namespace

void writeOutlines(Arrays arrays, std::span<const RingOutline> outlines)
{
    std::vector<std::string> ids;
    std::vector<int> kinds;
    for (const RingOutline& outline : outlines) {
        ids.push_back(outline.id);
        kinds.push_back(static_cast<int>(outline.polarity));
    }
    arrays.write("ids", ids);
    arrays.write("kinds", kinds);
    forEachList(outlines, [&](const std::string& name, const auto& list) { arrays.write(name, list); });
}

std::vector<RingOutline> readOutlines(Arrays arrays)
{
    std::vector<std::string> ids;
    std::vector<int> kinds;
    arrays.read("ids", ids);
    arrays.read("kinds", kinds);
    expect(ids.size() == kinds.size() && allBelow(kinds, static_cast<int>(Polarity::Neutral) + 1),
           "an earlier ring has no kind");
    std::vector<RingOutline> outlines(ids.size());
    std::ranges::transform(ids, kinds, outlines.begin(), [](const std::string& id, int kind) {
        return RingOutline{id, static_cast<Polarity>(kind)};
    });
    forEachList(outlines, [&](const std::string& name, auto& list) {
        arrays.read(name, list);
        expect(std::ranges::is_sorted(list), "an earlier ring's ids are out of order");
    });
    return outlines;
}

void writePreviousFindings(SQLite::Database& database, const PreviousFindings& previous)
{
    Insert(database, "INSERT INTO baseline VALUES (?)")(previous.batches);
    writeOutlines({database, "baseline/groups/"}, previous.groups);
    Arrays arrays(database, "baseline/");
    forEachPreviousArray(previous,
                         [&](const std::string& name, const auto& ids) { arrays.write(name, ids); });
}

std::shared_ptr<const PreviousFindings> readPreviousFindings(SQLite::Database& database)
{
    std::shared_ptr<PreviousFindings> previous;
    forEachRow(database, "SELECT batches FROM baseline", [&](ResultRow row) {
        previous = std::make_shared<PreviousFindings>(PreviousFindings{row.whole()});
    });
    if (!previous)
        return nullptr;
    previous->groups = readOutlines({database, "baseline/groups/"});
    Arrays arrays(database, "baseline/");
    forEachPreviousArray(*previous, [&](const std::string& name, auto& ids) {
        arrays.read(name, ids);
        expect(std::ranges::is_sorted(ids), "the ids of the last analysis are out of order");
    });
    return previous;
}

} // namespace lockstep
