// Two or three accounts that act in step may be a household or friends, however strong the evidence is.
#include "core/evidence/Groups.h"
#include "core/evidence/Source.h"

namespace lockstep {
namespace {

std::vector<Clue> examineSize(const Suspects& suspects)
{
    const int accounts = countOf(suspects.group.members);
    if (accounts >= fewestMembers)
        return {};
    return {{.key = clues::fewAccounts, .counts = {{"accounts", accounts}}, .isDecisive = true}};
}

} // namespace

EvidenceSource declareFewAccounts()
{
    return {.name = "few accounts", .examine = examineSize};
}

} // namespace lockstep
