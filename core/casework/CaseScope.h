#pragma once

#include "core/casework/Subject.h"

namespace lockstep {

/// A case's scope is the reviews that its evidence is drawn from. Each list is in the log's order.
struct CaseScope {
    Subject subject;
    const Ring* group = nullptr; ///< the subject itself, or the main ring that it has a part in
    std::vector<int> own;        ///< all that it wrote or received
    std::vector<int> suspect;    ///< those of them that uncleared rings wrote, or a group's own
    std::vector<int> context;    ///< all reviews of the products concerned, or all of an account's

    bool isAbout(Kind kind) const
    {
        const auto* entity = std::get_if<Entity>(&subject);
        return entity != nullptr && entity->kind == kind;
    }
    /// Whether it is a seller or a product.
    bool isReviewed() const { return isAbout(Kind::Seller) || std::holds_alternative<ProductIndex>(subject); }
    /// Those that are searched for what they have in common: the suspect ones if there are any, but all of a
    /// list's.
    const std::vector<int>& examined() const
    {
        return suspect.empty() || std::holds_alternative<ShortlistPointer>(subject) ? own : suspect;
    }
    bool isSuspect(int review) const { return std::ranges::binary_search(suspect, review); }
};

/// A shortlist with more than this is neither tested nor drawn.
inline constexpr int longestShortlist = 5000;

/// The scope refers to the findings, which must outlive it.
CaseScope scopeOf(const FindingsIndex& findings, const Subject& subject);
/// Of a group that need not be among the findings. It refers to the group.
CaseScope scopeOf(const FindingsIndex& findings, const Subject& subject, const Ring& group);
/// With only the reviews of these days.
CaseScope within(CaseScope scope, const ReviewLog& log, Period period);

/// The ring or pattern that has most of this group's reviews, if one has half of them.
std::optional<RingIndex> knownAs(const FindingsIndex& findings, const Ring& group);

} // namespace lockstep
