#include "core/session/SubjectNames.h"

#include "core/base/Error.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

Entity entityNamed(const ReviewLog& log, Kind kind, const std::string& id)
{
    if (const std::optional<Entity> entity = log.find(kind, id))
        return *entity;
    throw InputError(std::format(
        "The log has no {} {}.{} `lockstep export PROJECT {}` lists them.", log.noun(kind), inQuotes(id),
        didYouMean(id, kind == Kind::Seller ? log.sellerIds : log.reviewerIds), keyOf(kind)));
}

} // namespace

Subject subjectNamed(const FindingsIndex& findings, const SubjectName& name)
{
    if (name.seller)
        return entityNamed(findings.log(), Kind::Seller, *name.seller);
    if (name.reviewer)
        return entityNamed(findings.log(), Kind::Reviewer, *name.reviewer);
    if (name.ownCase) {
        const auto named = filtered(findings.ownCases(), [&](const ShortlistPointer& own) {
            return own->caseId == *name.ownCase || own->title == *name.ownCase;
        });
        if (named.size() != 1)
            throw InputError(
                std::format("{} has the id or the title {}. `lockstep export PROJECT cases` lists them.",
                            named.empty() ? "No case" : "More than one case", inQuotes(*name.ownCase)));
        return named.front();
    }
    if (name.pattern)
        return RingIndex{
            indexOfNumber(*name.pattern, countOf(findings.values().explained), "explained pattern"), true};
    if (name.ring)
        return RingIndex{indexOfNumber(*name.ring, countOf(findings.values().rings), "ring")};
    return {};
}

int indexOfNumber(int number, int count, const char* noun)
{
    if (number < 1 || number > count)
        throw InputError(std::format("There is no {} {}: there {} {}.", noun, number,
                                     count == 1 ? "is" : "are", counted(count, noun)));
    return number - 1;
}

} // namespace lockstep
