#include "core/evidence/Weighing.h"

namespace lockstep {
namespace {

/// A clue for a ring, less the clues that answer it.
struct Charge {
    double weight = 0;
    const std::vector<int>* reviews = nullptr;
};

bool isCharge(const Clue& clue)
{
    return clue.weight > 0 && clue.answers.empty();
}

double sumOnce(std::vector<Charge> charges)
{
    if (charges.empty())
        return 0;
    std::ranges::stable_sort(charges, std::greater(), &Charge::weight);
    double sum = charges.front().weight;
    std::vector<int> counted; // the reviews of the stronger charges
    for (int index = 1; index < countOf(charges) && charges[index].weight > 0; ++index) {
        append(counted, *charges[index - 1].reviews);
        sortUnique(counted);
        const auto [weight, reviews] = charges[index];
        sum += weight * (1 - 1.0 * countShared(*reviews, counted) / countOf(*reviews));
    }
    return sum;
}

double scoreOf(const Ring& group)
{
    const auto withAnswers = [&](const Clue& clue) {
        double weight = clue.weight;
        for (const Clue& answer : group.clues)
            weight += answer.answers == clue.key ? answer.weight : 0;
        return weight;
    };
    std::vector<Charge> charges;
    double against = 0;
    for (const Clue& clue : group.clues) {
        if (isCharge(clue))
            charges.push_back({withAnswers(clue), clue.reviews.empty() ? &group.reviews : &clue.reviews});
        else if (clue.answers.empty())
            against += withAnswers(clue);
    }
    return sumOnce(std::move(charges)) + against;
}

/// The key of the clue that took most off the score.
std::string likeliestCause(std::span<const Clue> clues)
{
    const Clue* likeliest = nullptr;
    for (const Clue& clue : clues)
        if ((clue.weight < 0 || !clue.answers.empty()) &&
            (likeliest == nullptr || clue.weight < likeliest->weight))
            likeliest = &clue;
    return likeliest != nullptr ? likeliest->key : withinChance;
}

} // namespace

double weighClues(Ring& group, const ChanceTail& tail)
{
    const double score = scoreOf(group);
    group.score = std::max(score, 0.0);
    if (std::ranges::any_of(group.clues, [](const Clue& clue) { return clue.weight != 0; }))
        group.falseRings = tail.falseRings(score);
    if (const auto decisive = std::ranges::find_if(group.clues, &Clue::isDecisive);
        decisive != group.clues.end())
        group.explanation = decisive->key;
    else
        group.explanation = tail.isBeyondChance(score) ? "" : likeliestCause(group.clues);
    return score;
}

} // namespace lockstep
