#include "core/project/PreviousFindings.h"

namespace lockstep {
namespace {

Change changeAgainst(const std::vector<std::string>& known, const std::string& id,
                     std::span<const int> reviews, const Dataset& dataset)
{
    if (!placeIn(known, id))
        return Change::New;
    const auto hasComeSince = [&](int review) {
        return dataset.log->batchOf(review) > dataset.previous->batches;
    };
    return std::ranges::any_of(reviews, hasComeSince) ? Change::Grown : Change::None;
}

} // namespace

std::string keyOf(Change change)
{
    return std::array{"", "new", "grown"}.at(static_cast<std::size_t>(change));
}

bool hasChanges(const Dataset& dataset)
{
    return dataset.previous && countOf(dataset.source.appended) > dataset.previous->batches;
}

Change changeOf(const Dataset& dataset, const Ring& ring)
{
    if (!hasChanges(dataset) || !ring.isRing())
        return Change::None;
    return changeAgainst(dataset.previous->rings, ring.id, ring.reviews, dataset);
}

Change changeOf(const Dataset& dataset, Entity flagged, std::span<const int> reviews)
{
    if (!hasChanges(dataset))
        return Change::None;
    return changeAgainst(dataset.previous->flagged[flagged.kind], dataset.log->id(flagged), reviews, dataset);
}

} // namespace lockstep
