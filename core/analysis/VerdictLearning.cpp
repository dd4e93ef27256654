#include "core/analysis/VerdictLearning.h"

#include "core/base/Random.h"
#include "core/casework/Workbench.h"
#include "core/training/Signals.h"

namespace lockstep {
namespace {

// The priors' standard deviations, in log odds.
constexpr float behaviourPrior = 0.25F;
constexpr float scorePrior = 0.3F;
constexpr float ringPrior = 2;
constexpr float partnerPrior = 2;
constexpr float interceptPrior = 1;

constexpr float ownVerdictShift = 6;
/// A verdict on a ring counts as this many on its accounts, and as many on its sellers.
constexpr float verdictsPerRing = 3;
constexpr int mostExamples = 8000;
const std::string stage = "Learning from verdicts";

struct Example {
    Entity entity;
    bool abusive = false;
    float weight = 1;
};

bool isDecided(Status status)
{
    return status == Status::Abusive || status == Status::Cleared;
}

void addRingExamples(const FindingsIndex& findings, const Ring& group, std::vector<Example>& examples)
{
    const ReviewLog& log = findings.log();
    const Status status = findings.status(group);
    if (!isDecided(status))
        return;
    for (const Kind kind : allKinds) {
        const auto isBlamed = [&](int review) {
            return kind == Kind::Reviewer || group.blamesSellerOf(log.product[review]);
        };
        const std::vector<int> involved = distinctValues(log.column(kind), filtered(group.reviews, isBlamed));
        for (const int index : involved)
            if (!isDecided(findings.status(Entity{kind, index})))
                examples.push_back({{kind, index},
                                    status == Status::Abusive,
                                    std::min(1.0F, verdictsPerRing / static_cast<float>(involved.size()))});
    }
}

std::vector<Example> examplesIn(const FindingsIndex& findings)
{
    std::vector<Example> examples;
    for (const Kind kind : allKinds)
        for (const auto& [index, verdict] : findings.verdicts(kind))
            if (isDecided(verdict.decision->status) && !findings.isAllowed({kind, index}))
                examples.push_back({{kind, index}, verdict.decision->status == Status::Abusive});
    for (const auto* groups : {&findings.values().rings, &findings.values().explained})
        for (const Ring& group : *groups)
            addRingExamples(findings, group, examples);
    if (countOf(examples) > mostExamples) {
        RandomStream(RandomKey().fork(stage)).shuffle(examples);
        examples.resize(mostExamples);
    }
    return examples;
}

void standardise(Matrix& values)
{
    values = scaled(std::move(values), Scaling::Standard);
    for (float& value : values.values)
        value = std::clamp(value, -3.0F, 3.0F);
}

/// Each entity as a sparse row, scaled so that every weight has a standard normal prior.
class Design {
public:
    /// The parts that a shift can be put down to. Each behaviour follows as a cause of its own.
    enum Cause : std::uint8_t { OwnVerdict = Feedback::ownVerdict, Rings, Partners, Score, FirstBehaviour };

    Design(const FindingsIndex& findings, ModelInputs& inputs, const Progress& progress) : m_index(findings)
    {
        for (const Kind kind : allKinds) {
            m_signals[kind] = gatherSignals(kind, inputs, {}, {true, false, false, false}, progress);
            standardise(m_signals[kind].values);
            m_firstOwn[kind] = m_columns;
            m_columns += 2 + m_signals[kind].values.columns;
        }
        m_firstRing = m_columns;
        m_firstPartner = m_firstRing + countOf(findings.values().rings);
        m_columns = m_firstPartner + findings.log().nodeCount();
    }

    int columns() const { return m_columns; }
    /// It takes up how the judged differ from all others, and moves nobody.
    int interceptOf(Kind kind) const { return m_firstOwn[kind]; }

    /// Calls `visit(column, value, cause)`.
    template <typename Visit>
    void forEachValue(Entity entity, Visit visit) const
    {
        const ReviewLog& log = m_index.log();
        const int first = m_firstOwn[entity.kind];
        visit(first + 1, scorePrior * (Feedback::logOdds(m_index.score(entity)) + 3), Score);
        const std::span<const float> behaviour = m_signals[entity.kind].values.row(entity.index);
        for (int signal = 0; signal < countOf(behaviour); ++signal)
            visit(first + 2 + signal, behaviourPrior * behaviour[signal], FirstBehaviour + signal);
        for (const Involvement& part : m_index.involvements(entity))
            if (part.isBlamed())
                visit(m_firstRing + part.ring, ringPrior, Rings);
        const Kind far = opposite(entity.kind);
        const std::vector<int> partners = distinctValues(log.column(far), m_index.reviewsOf(entity));
        for (const int partner : partners)
            visit(m_firstPartner + log.nodeOf({far, partner}),
                  partnerPrior / std::sqrt(static_cast<float>(partners.size())), Partners);
    }

    std::vector<std::string> causeKeys(Kind kind) const
    {
        std::vector<std::string> keys{"own-verdict", "ring-verdicts", "partner-verdicts", "score-verdicts"};
        append(keys, m_signals[kind].keys);
        return keys;
    }

private:
    const FindingsIndex& m_index;
    PerKind<Signals> m_signals;
    PerKind<int> m_firstOwn;
    int m_firstRing = 0;
    int m_firstPartner = 0;
    int m_columns = 0;
};

/// The posterior's mode, by coordinate descent with Newton steps of at most 1.
std::vector<float> fit(const Design& design, const FindingsIndex& findings, std::span<const Example> examples,
                       const Progress& progress)
{
    constexpr int mostSweeps = 100;
    std::map<int, std::vector<std::pair<int, float>>> columns;
    std::vector<float> logits;
    for (const Example& example : examples) {
        columns[design.interceptOf(example.entity.kind)].emplace_back(countOf(logits), interceptPrior);
        design.forEachValue(example.entity, [&](int column, float value, int) {
            columns[column].emplace_back(countOf(logits), value);
        });
        logits.push_back(Feedback::logOdds(findings.score(example.entity)));
    }
    std::vector<float> weights(design.columns());
    float largestStep = 1;
    for (int sweep = 0; sweep < mostSweeps && largestStep > 1e-3F; ++sweep) {
        progress.checkpoint(stage, 0.9 * sweep / mostSweeps);
        largestStep = 0;
        for (const auto& [column, cells] : columns) {
            float slope = weights[column];
            float curvature = 1;
            for (const auto& [row, value] : cells) {
                const float chance = 1 / (1 + std::exp(-logits[row]));
                slope += examples[row].weight * value * (chance - (examples[row].abusive ? 1.0F : 0.0F));
                curvature += examples[row].weight * value * value * std::max(chance * (1 - chance), 0.05F);
            }
            const float step = std::clamp(-slope / curvature, -1.0F, 1.0F);
            weights[column] += step;
            for (const auto& [row, value] : cells)
                logits[row] += step * value;
            largestStep = std::max(largestStep, std::abs(step));
        }
    }
    return weights;
}

Feedback feedbackOf(Kind kind, const Design& design, const FindingsIndex& findings,
                    std::span<const float> weights)
{
    Feedback feedback{.causeKeys = design.causeKeys(kind)};
    std::vector<float> parts(feedback.causeKeys.size());
    for (int index = 0; index < findings.log().count(kind); ++index) {
        const Entity entity{kind, index};
        std::ranges::fill(parts, 0);
        if (const Status status = findings.status(entity); isDecided(status))
            parts[Design::OwnVerdict] = status == Status::Abusive ? ownVerdictShift : -ownVerdictShift;
        design.forEachValue(
            entity, [&](int column, float value, int cause) { parts[cause] += weights[column] * value; });
        const float shift = std::reduce(parts.begin(), parts.end());
        feedback.shifts.push_back(shift);
        feedback.causes.push_back(static_cast<int>(
            (shift > 0 ? std::ranges::max_element(parts) : std::ranges::min_element(parts)) - parts.begin()));
    }
    return feedback;
}

} // namespace

Project learnFromVerdicts(Project project, const Progress& progress)
{
    progress.checkpoint(stage, 0);
    Findings findings = project.requireFindings();
    for (const Kind kind : allKinds)
        findings.rankings[kind].feedback = {};
    project.findings = std::make_shared<const Findings>(findings);
    const Workbench bench(project);
    progress.throwIfStopped();
    const FindingsIndex& index = *bench.findingsIndex();
    if (const std::vector<Example> examples = examplesIn(index); !examples.empty()) {
        ModelInputs inputs(project.dataset, progress);
        const Design design(index, inputs, progress);
        const std::vector<float> weights = fit(design, index, examples, progress);
        for (const Kind kind : allKinds)
            findings.rankings[kind].feedback = feedbackOf(kind, design, index, weights);
    }
    findings.decisionsLearnt = project.journal.size();
    project.findings = std::make_shared<const Findings>(std::move(findings));
    return project;
}

} // namespace lockstep
