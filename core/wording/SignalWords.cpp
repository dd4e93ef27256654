#include "core/wording/SignalWords.h"

#include "core/base/Text.h"
#include "core/project/Findings.h"
#include <map>

namespace lockstep {
namespace {

struct MeasureWords {
    const char* name;
    const char* whenHigh = nullptr;
};

/// The measures' keys are their English names.
constexpr std::array measureWords{
    MeasureWords{translatable("number of reviews"), translatable("a very large number of reviews")},
    MeasureWords{translatable("share of top ratings"), translatable("a high share of top ratings")},
    MeasureWords{translatable("share of low ratings"), translatable("a high share of low ratings")},
    MeasureWords{translatable("disagreement with other ratings"),
                 translatable("ratings that disagree with other reviewers'")},
    MeasureWords{translatable("strongest wave of praise"), translatable("a sudden wave of praise")},
    MeasureWords{translatable("share of one-review accounts"),
                 translatable("many accounts that reviewed nothing else")},
    MeasureWords{translatable("share of new accounts"), translatable("many reviews from new accounts")},
    MeasureWords{translatable("share of reviewers who meet elsewhere"),
                 translatable("reviewers who keep meeting elsewhere")},
    MeasureWords{translatable("share of repeat reviewers"), translatable("many repeat reviewers")},
    MeasureWords{translatable("generosity against other ratings"),
                 translatable("ratings well above other reviewers'")},
    MeasureWords{translatable("share of reviews in waves of praise"),
                 translatable("many reviews inside waves of praise")},
    MeasureWords{translatable("taste for little-known products"),
                 translatable("a taste for little-known products")},
    MeasureWords{translatable("overlap with another account"),
                 translatable("the same products as another account")},
    MeasureWords{translatable("share of repeat reviews"), translatable("repeated reviews of the same {0}")},
    MeasureWords{translatable("most reviews on one day"), translatable("many reviews on a single day")},
    MeasureWords{translatable("days from first to last review")},
    MeasureWords{translatable("part in rings")},
    MeasureWords{translatable("part in the open market")},
    MeasureWords{translatable("number of unexpected meetings")},
};

std::string nameOfMeasure(const std::string& measure)
{
    const auto* words = std::ranges::find(measureWords, measure, &MeasureWords::name);
    return words == measureWords.end() ? printable(measure) : say(words->name);
}

} // namespace

std::string describeOddFeature(const std::string& feature, const ReviewLog& log)
{
    const auto* words = std::ranges::find(measureWords, feature, &MeasureWords::name);
    return words == measureWords.end() || words->whenHigh == nullptr
               ? printable(feature)
               : say(words->whenHigh, singularOf(log, Kind::Seller));
}

std::string describeSignal(const std::string& key, const ReviewLog& log, Kind kind)
{
    static const std::map<std::string, const char*> whole{
        {"sphere-distance", translatable("its distance from the usual")},
        {"sphere-place", translatable("its place on the map")},
        {"block-score", translatable("its part in dense blocks of reviews")},
        {"blocks", translatable("the dense blocks that it belongs to")},
        {"", translatable("a change in the verdicts")},
        {"own-verdict", translatable("the verdict on it")},
        {"ring-verdicts", translatable("verdicts in its ring")},
        {"partner-verdicts", translatable("the {0} that it shares with judged {1}")},
        {"score-verdicts", translatable("verdicts on others with such scores")},
    };
    if (whole.contains(key))
        return say(whole.at(key), pluralOf(log, opposite(kind)), pluralOf(log, kind));
    const std::string measure = nameOfMeasure(key.substr(key.find('/') + 1));
    if (key.starts_with("own/"))
        return say("its {0}", measure);
    if (key.starts_with("partners/"))
        return say("its {0}' {1}", pluralOf(log, opposite(kind)), measure);
    if (key.starts_with("peers/"))
        return kind == Kind::Seller
                   ? say("the {0} of {1} that share its reviewers", measure, pluralOf(log, kind))
                   : say("its fellow reviewers' {0}", measure);
    return printable(key);
}

std::string nameOf(PeerComparison::Trait trait)
{
    constexpr std::array names{translatable("Mean rating"), translatable("Top ratings"),
                               translatable("In its busiest week"), translatable("By one-off accounts"),
                               translatable("Written in rings")};
    return say(names.at(static_cast<std::size_t>(trait)));
}

} // namespace lockstep
