#pragma once

// These functions read the ratings in a log's cells, and work out which scale they are on.

#include "core/log/ReviewLog.h"

namespace lockstep {

/// Reads "4", "4,0", "4/5", "★★★★☆" and a number among words of any language, as in "4,0 von 5 Sternen".
/// Thumbs, such as "true" and "Not Recommended", are 1 and 0.
std::optional<float> parseRating(std::string_view text);

struct SpelledRating {
    float rating = 0;
    std::optional<float> high;
};

/// A rating with the top of its scale, if it states that.
std::optional<SpelledRating> spelledRating(std::string_view text);

/// The 5 of "4/5" and "4 out of 5 stars", and 1 for a thumb.
std::optional<float> statedHighIn(std::string_view text);

/// The usual scale that holds at least 95% of the ratings, or else their range.
RatingScale inferScale(std::span<const float> ratings);

/// Whether the zeros among these mean "not rated": beside whole or half stars, or beside marks out of ten of
/// which they are too many for the worst one.
bool zerosMeanUnrated(std::span<const float> ratings);

/// Half a star counts as being on the scale from 1 to 5.
bool isOnScale(float rating, RatingScale scale);

/// As `--scale` takes it: "1..10".
std::string keyOf(RatingScale scale);
/// Throws InputError.
RatingScale scaleFromKey(const std::string& key);

/// A file's ratings, or a project's.
struct RatedFile {
    std::string name;
    std::vector<float> ratings;
    /// Its ratings go by another name than the earlier files', or some of those had to be converted.
    bool isDoubtful = false;
    std::optional<float> statedHigh; ///< as in "4/5"
};

/// Throws unless the file's ratings can be on the scale that the others have: InputError if they cannot, and
/// AmbiguousInput if they all lie at its foot, as those of a shorter scale would. `all` has every rating of
/// both, sorted. A question offers conversion only with `mayConvert`.
void requireSameScale(const RatedFile& file, const std::string& others, std::span<const float> all,
                      RatingScale scale, bool mayConvert);

} // namespace lockstep
