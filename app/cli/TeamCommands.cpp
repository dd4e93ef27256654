#include "app/cli/Commands.h"
#include "app/window/Preferences.h"
#include "core/analysis/tables/Tables.h"
#include "core/base/Text.h"
#include "core/session/Decisions.h"
#include "core/session/Outputs.h"
#include "core/session/TeamDecisions.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"
#include "core/wording/TeamWords.h"

#include <cmath>
#include <format>

namespace lockstep {
namespace {

int reviewNamed(const ReviewLog& log, const std::string& id)
{
    const std::vector<int> named =
        filtered(indicesUpTo(countOf(log.reviewId)), [&](int review) { return log.reviewId[review] == id; });
    if (named.size() != 1)
        throw InputError(
            std::format("The log has {} with the id {}. In the window, any review can be judged.",
                        counted(countOf(named), "review"), inQuotes(id)));
    return named.front();
}

Decision decisionOf(const Arguments& arguments, const Workbench& bench, const Subject& subject,
                    const std::string& analyst)
{
    const auto place = std::ranges::find(verdictWords, arguments.subject) - verdictWords.begin();
    if (place < std::ssize(statusKeys))
        return arguments.review ? verdictOnReview(bench, reviewNamed(bench.log(), *arguments.review),
                                                  static_cast<Status>(place))
                                : verdictOn(bench, subject, static_cast<Status>(place));
    const auto action =
        static_cast<Action>(std::ranges::find(actionKeys, arguments.subject) - actionKeys.begin());
    if (action == Action::Assign)
        return assigning(bench, subject, arguments.assignee);
    if (action == Action::Confirm || action == Action::Return)
        return reviewing(bench, subject, action == Action::Confirm, analyst);
    return appealing(bench, subject, action, arguments.day.value_or(dayOf(timeNow())));
}

/// An object for each row.
Json recordsOf(const Table& table)
{

    Json records(table.rows(), Json::object());
    for (const auto& [name, cells] : table.columns) {
        for (int row = 0; row < table.rows(); ++row) {
            Json& cell = records[row][name];
            if (const auto* texts = std::get_if<Table::Texts>(&cells))
                cell = (*texts)[row];
            else if (const auto* numbers = std::get_if<Table::Numbers>(&cells))
                cell = std::isnan((*numbers)[row]) ? Json() : Json::parse(std::format("{}", (*numbers)[row]));
            else if (const std::optional<Time> time = std::get<Table::Times>(cells)[row])
                cell = isoTime(*time);
        }
    }
    return records;
}

} // namespace

CommandOutput decideCommand(const Arguments& arguments, Console& /*console*/)
{
    if (subjectNameOf(arguments) == SubjectName() && !arguments.review)
        throw InputError("Say whom the verdict is on, with --seller ID, --reviewer ID, --ring N, --case ID "
                         "or --review ID.");
    const Session session = Session::open(arguments.input);
    const Workbench bench = session.state().bench;
    const Subject subject = subjectNamed(bench.requireFindingsIndex(), subjectNameOf(arguments));
    const std::string analyst = arguments.analyst.empty() ? analystName().toStdString() : arguments.analyst;
    Decision decision = decisionOf(arguments, bench, subject, analyst);
    decision.note = arguments.note;
    const ProjectState state = session.decide(bench, decision, analyst);
    CommandOutput output;
    output.addDecision(state.bench.project(), state.decidedHere.back(),
                       decision.isVerdict() ? verdictOf(*bench.findingsIndex(), subject) : nullptr);
    if (decision.action == Action::Overturn)
        output.addLine(
            "`lockstep export PROJECT restored-reviews -o FILE.csv` lists the reviews to restore.");
    return output;
}

CommandOutput searchCommand(const Arguments& arguments, Console& /*console*/)
{
    constexpr int mostPrinted = 50;
    if (!arguments.pivot && folded(arguments.subject).empty())
        throw InputError("Say what to find: a phrase, an id or a name, or --column NAME=VALUE.");
    if (!arguments.output.empty())
        requireReplaceable(arguments.output, arguments.input);
    const Project project = loadProject(arguments.input);
    const ReviewLog& log = project.log();
    const Search search(project.dataset->log);
    const std::vector<int> reviews =
        arguments.pivot ? search.pivot(*arguments.pivot).reviews : search.findEverywhere(arguments.subject);

    CommandOutput output;
    output.addLine(reviews.empty()
                       ? "No review has that."
                       : std::format("{} of {}, by {}.", nReviews(countOf(reviews)),
                                     nEntities(countDistinct(log.seller, reviews), log, Kind::Seller),
                                     nAccounts(countDistinct(log.reviewer, reviews))));
    for (const int review : std::span(reviews).first(std::min(countOf(reviews), mostPrinted)))
        output.addLine(printable(std::format(
            "  {}{} on {}{}{}", log.hasDates() ? isoDate(log.day(review)) + "  " : "",
            nameWithId(log, {Kind::Reviewer, log.reviewer[review]}),
            nameWithId(log, About::Products, log.product[review]),
            log.wholeStars(review) > 0 ? std::format(", rated {}", log.rating[review]) : "",
            log.text.empty() || log.text[review].empty() ? "" : ": " + shortened(log.text[review], 100))));
    if (countOf(reviews) > mostPrinted)
        output.addLine(
            std::format("These are the first {}. -o FILE.csv and --json give them all.", mostPrinted));
    if (arguments.json)
        output.json()["reviews"] = recordsOf(reviewsTable(log, reviews));
    if (!arguments.output.empty()) {
        writeTable(reviewsTable(log, reviews), arguments.output);
        output.addFile("file", "Wrote", arguments.output);
    }
    return output;
}

CommandOutput mergeCommand(const Arguments& arguments, Console& console)
{
    const Session session = Session::open(arguments.output);
    const Merged merged = session.merge(arguments.inputs, console.progress());
    const Project project = session.project();
    auto conflicts = Json::array();
    for (const Teamwork teamwork(project.journal); const auto& [named, standing] : teamwork.all()) {
        std::vector<std::string> ids;
        ids.reserve(standing.disputed.size());
        for (const int index : standing.disputed)
            ids.push_back(project.journal[index].id);
        if (!ids.empty())
            conflicts.push_back({{"role", keyOf(named.first)},
                                 {"id", named.second},
                                 {"decision_ids", ids},
                                 {"text", describeDispute(project.journal, standing, project.log())}});
    }
    CommandOutput output;
    output.addWrapped(
        {}, join(describeMerge(merged.decisions, merged.runs, countOf(conflicts), merged.missingFiles), " "));
    for (const auto& conflict : conflicts)
        output.addWrapped("  - ", conflict["text"]);
    output.json().update({{"decisions_added", merged.decisions},
                          {"runs_added", merged.runs},
                          {"conflicts", conflicts},
                          {"missing_files", merged.missingFiles}});
    output.addFile("project", "Saved in", arguments.output);
    return output;
}

} // namespace lockstep
