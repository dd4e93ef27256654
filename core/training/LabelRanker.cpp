#include "core/training/LabelRanker.h"

#include "core/base/Error.h"
#include "core/eval/Auc.h"

namespace lockstep {
namespace {

SignalChoice choiceOf(const Settings& settings)
{
    const auto uses = [&](const std::string& name) { return settings.text("use_" + name) == "yes"; };
    const SignalChoice choice{uses("features"), uses("seeds"), uses("ocgnn"), uses("cp")};
    if (!choice.features && !choice.seeds && !choice.sphere && !choice.tensor)
        throw InputError("boosted has nothing to learn from. Set one of its use_ settings to yes.");
    return choice;
}

/// As in RankerQuality::leadRanks. Ties count on neither side.
std::vector<float> standingsIn(std::vector<float> values)
{
    std::vector<float> sorted = values;
    std::ranges::sort(sorted);
    for (float& value : values) {
        const auto ties = std::ranges::equal_range(sorted, value);
        const auto below = static_cast<float>(ties.begin() - sorted.begin());
        const auto above = static_cast<float>(sorted.end() - ties.end());
        value = (below >= above ? below : -above) / static_cast<float>(sorted.size());
    }
    return values;
}

bool isClearlyBetter(const RankerQuality& ranker, std::span<const Label> labels)
{
    const auto errorOf = [&](double auc) {
        return aucStandardError(auc, countAbusive(labels), countOf(labels) - countAbusive(labels));
    };
    constexpr double chance = 0.5;
    return ranker.auc > ranker.plainAuc + std::hypot(errorOf(ranker.auc), errorOf(ranker.plainAuc)) &&
           ranker.auc > chance + 2.5 * errorOf(chance);
}

void addLeads(const Signals& signals, const Matrix& contributions, RankerQuality& ranker)
{
    const Groups columnsOf(signals.signalOf, countOf(signals.keys));
    std::vector<std::vector<float>> ranks(columnsOf.size());
    std::vector<float> column(signals.values.rows);
    for (int signal = 0; signal < columnsOf.size(); ++signal) {
        if (columnsOf[signal].size() != 1)
            continue;
        for (int entity = 0; entity < countOf(column); ++entity)
            column[entity] = signals.values(entity, columnsOf[signal].front());
        ranks[signal] = standingsIn(column);
    }

    ranker.signalKeys = signals.keys;
    for (int entity = 0; entity < contributions.rows; ++entity) {
        const auto parts = contributions.row(entity);
        const float sign = std::reduce(parts.begin(), parts.end()) > 0 ? 1 : -1;
        std::vector<float> pulls(columnsOf.size());
        for (int index = 0; index < countOf(parts); ++index)
            pulls[signals.signalOf[index]] += sign * parts[index];
        for (int lead = 0; lead < RankerQuality::leadsPerEntity; ++lead) {
            const auto strongest = std::ranges::max_element(pulls);
            const auto signal = static_cast<int>(strongest - pulls.begin());
            ranker.leads.push_back(*strongest > 0 ? signal : -1);
            ranker.leadPulls.push_back(sign * std::max(*strongest, 0.0F));
            ranker.leadRanks.push_back(ranks[signal].empty() ? 0 : ranks[signal][entity]);
            *strongest = 0;
        }
    }
}

} // namespace

Learner::Learner(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, const Settings& settings,
                 std::span<const Label> taught, RandomKey key, const Progress& progress)
    : signals(gatherSignals(kind, inputs, blindRuns, choiceOf(settings), progress)),
      trees(signals.values, inputs.log().ids(kind), taught, inputs.labels()[kind],
            {settings.whole("depth"), settings.real("learning_rate"), signals.rising}, key)
{
}

void learnRanking(Kind kind, ModelInputs& inputs, const BlindRuns& blindRuns, const Settings& settings,
                  RandomKey key, const Progress& progress, Ranking& ranking)
{
    const std::vector<Label>& labels = inputs.labels()[kind];
    if (!areEnoughToLearnFrom(labels))
        return;
    Learner learner(kind, inputs, blindRuns, settings, labels, key, progress);
    const int rounds = settings.whole("epochs");
    for (int round = 0; round < rounds; ++round) {
        progress.checkpoint("Learning the ranking", static_cast<double>(round) / rounds);
        learner.trees.grow();
    }

    const auto [abusive, honest] = entitiesByClass(labels);
    RankerQuality ranker{.auc = areaUnderRoc(learner.trees.watchedLogits(), abusive, honest),
                         .plainAuc = areaUnderRoc(ranking.score, abusive, honest)};
    if (isClearlyBetter(ranker, labels)) {
        addLeads(learner.signals, learner.trees.contributions(), ranker);
        std::ranges::transform(learner.trees.logits(), ranking.score.begin(),
                               [](float logit) { return 100 / (1 + std::exp(-logit)); });
    }
    ranking.ranker = std::move(ranker);
}

} // namespace lockstep
