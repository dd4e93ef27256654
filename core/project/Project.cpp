#include "core/project/Project.h"

#include "core/base/Error.h"

#include <format>

namespace lockstep {

const Run* Project::findRun(int id) const
{
    const auto found = std::ranges::find(runs, id, &Run::id);
    return found == runs.end() ? nullptr : found->get();
}

const Run& Project::run(int id) const
{
    const Run* found = findRun(id);
    if (found == nullptr)
        throw InputError(
            std::format("The project has no run {}. `lockstep info PROJECT` lists its runs.", id));
    return *found;
}

const Findings& Project::requireFindings() const
{
    if (dataset)
        dataset->requireLog();
    if (!findings)
        throw InputError("The project has no findings yet. Run `lockstep analyze PROJECT` first.");
    return *findings;
}

std::vector<const Run*> Project::allRuns() const
{
    std::vector<const Run*> all(runs.size());
    std::ranges::transform(runs, all.begin(), [](const auto& one) { return one.get(); });
    return all;
}

std::vector<const Run*> Project::currentRuns() const
{
    std::vector<const Run*> current;
    for (const auto& candidate : runs) {
        if (candidate->changesSince > 0 ||
            (findings && std::ranges::count(findings->runs, candidate->id) == 0))
            continue;
        std::erase_if(current, [&](const Run* older) { return older->model == candidate->model; });
        current.push_back(candidate.get());
    }
    return current;
}

const Run* Project::embeddingRun() const
{
    for (const Run* candidate : currentRuns())
        if (!candidate->embedding.empty())
            return candidate;
    return nullptr;
}

} // namespace lockstep
