#include "app/window/models/RunsModel.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/figures/RunNames.h"
#include "app/window/RowDelegate.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {

namespace {

/// What tells it from the runs beside it.
std::string aboutOf(const Run& run)
{
    std::string about;
    for (const auto& [name, value] : run.settings)
        if (std::ranges::count(run.swept, name) > 0)
            about += std::format("{}={} ", name, value);
    return about + (run.settings.empty() ? "" : std::format("seed {} · ", run.seed));
}

} // namespace

void RunsModel::setRuns(std::vector<std::shared_ptr<const Run>> runs, const std::vector<const Run*>& current,
                        bool isOfLog)
{
    // While rows come or go, the others must not change.
    const int before = countOf(m_runs);
    const int after = countOf(runs);
    if (after > before) {
        beginInsertRows({}, before + 1, after);
        m_runs.insert(m_runs.end(), runs.begin() + before, runs.end());
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after + 1, before);
        m_runs.resize(after);
        endRemoveRows();
    }

    m_runs = std::move(runs);
    m_isOfLog = isOfLog;
    std::vector<std::string> models;
    std::ranges::transform(current, std::back_inserter(models), &Run::model);
    m_currentModels = models.empty() ? tr("nothing has run yet") : qt(listInWords(models));
    m_markedIds = isOfLog && m_runs.size() > current.size() ? idsOf(current) : std::vector<int>();
    emit dataChanged(index(0), index(after));
}

std::vector<int> RunsModel::ids() const
{
    std::vector<int> all(m_runs.size());
    std::ranges::transform(m_runs, all.begin(), &Run::id);
    return all;
}

int RunsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : countOf(m_runs) + 1;
}

QVariant RunsModel::data(const QModelIndex& index, int role) const
{
    if (!Row::answers(role))
        return {};
    const Run* run = runAt(index.row());
    if (run == nullptr)
        return Row{.name = m_isOfLog ? tr("Current analysis") : tr("The newest of each model"),
                   .detail = m_currentModels}
            .data(role);
    const bool marksCurrent = std::ranges::count(m_markedIds, run->id) > 0;
    return Row{.number = QString::number(run->id),
               .name = usersText(modelName(*run)) + (marksCurrent ? tr(" · current") : ""),
               .detail = qt(aboutOf(*run) + describeEnding(*run)),
               .figure = run->testAuc ? QString("AUC %1").arg(*run->testAuc, 0, 'f', 3) : QString()}
        .data(role);
}

} // namespace lockstep
