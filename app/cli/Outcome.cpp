#include "app/cli/Outcome.h"

#include "app/Wording.h"
#include "core/base/Text.h"
#include "core/casework/Workbench.h"
#include "core/rings/RingWords.h"

#include <format>

namespace lockstep {
namespace {

using Json = nlohmann::ordered_json;

constexpr int mostListed = 10;
constexpr std::size_t lineWidth = 100;

Json orNull(std::optional<double> value)
{
    return value ? Json(*value) : Json();
}

} // namespace

void Outcome::addLine(const std::string& line)
{
    m_text += printable(line) + '\n';
}

void Outcome::addWrapped(const std::string& lead, const std::string& text)
{
    std::string line = lead;
    for (const std::string& word : split(text, ' ')) {
        if (line.size() > lead.size() && line.size() + word.size() >= lineWidth) {
            addLine(line);
            line.assign(lead.size(), ' ');
        }
        line += (line.size() > lead.size() ? " " : "") + word;
    }
    addLine(line);
}

void Outcome::addFile(const std::string& key, const std::string& verb, const std::filesystem::path& path)
{
    addLine(std::format("{} {}", verb, path.string()));
    m_json[key] = path.string();
}

void Outcome::addDataset(const Dataset& dataset)
{
    const ReviewLog& log = *dataset.log;
    const Source& source = dataset.source;
    const std::size_t skippedLabels = dataset.skippedLabels().size();
    const std::vector<std::string> notices = dataNotices(dataset);
    addLine(std::format("{}: {}", source.name, describeLog(log)));
    m_json.update({{"source", source.name},
                   {"sha256", source.sha256},
                   {"made_up", source.madeUp},
                   {"rows_read", dataset.rowsRead()},
                   {"rows_kept", log.size()},
                   {"rows_merged", source.rowsMerged},
                   {"rows_rejected", source.rejected.size()},
                   {"reviewers", log.count(Kind::Reviewer)},
                   {"products", log.productIds.size()},
                   {"sellers", log.count(Kind::Seller)},
                   {"labels", dataset.labels.sellers.size() + dataset.labels.reviewers.size()},
                   {"labels_skipped", skippedLabels},
                   {"warnings", notices}});
    for (const Kind kind : allKinds)
        if (const auto& labels = dataset.labels[kind]; !labels.empty())
            addLine(std::format("{} labelled, {} as abusive.", counted(countOf(labels), log.noun(kind)),
                                withCommas(countAbusive(labels))));
    for (const std::string& notice : notices)
        addWrapped({}, notice);
    if (!source.rejected.empty() || skippedLabels > 0)
        addLine("`lockstep export PROJECT rejected -o FILE.csv` lists all that was left out.");
}

void Outcome::addOutdatedNotice()
{
    addWrapped({}, std::string(outdatedFindings) + " `lockstep analyze PROJECT` renews them and the AUCs.");
}

void Outcome::addFindings(const Project& detected)
{
    const Workbench bench(detected);
    const Project project = bench.corrected();
    const Casebook& casebook = bench.requireCasebook();
    const ReviewLog& log = project.log();
    const int rings = countOf(project.findings->rings);
    m_json.update({{"rings", rings},
                   {"explained", project.findings->explained.size()},
                   {"flagged_sellers", casebook.flaggedCount(Kind::Seller)},
                   {"flagged_reviewers", casebook.flaggedCount(Kind::Reviewer)},
                   {"complete", project.findings->complete},
                   {"decisions", project.journal.size()}});
    addLine();
    addLine(describeFindings(casebook) + (rings > 0 ? ". A flag is evidence, not proof." : "."));
    if (project.journal.size() > 0)
        addWrapped({}, describeVerdicts(casebook));
    if (!project.findings->complete)
        addOutdatedNotice();
    for (int index = 0; index < std::min(rings, mostListed); ++index) {
        const Ring& ring = project.findings->rings[index];
        addWrapped(std::format("  Ring {:<2}  {}  ", index + 1, ring.kindName()),
                   std::format("{} {} evidence.", casebook.describe(ring).front(),
                               capitalised(strengthOf(ring, log))));
    }
    if (rings > mostListed)
        addLine(std::format("  and {} more", withCommas(rings - mostListed)));

    for (const Kind kind : allKinds) {
        const std::optional<Lesson>& lesson = project.findings->rankings[kind].lesson;
        m_json["ranking"][keyOf(kind)] = {{"by", lesson && lesson->isUsed() ? "boosted" : "unsupervised"},
                                          {"boosted_auc", lesson ? Json(lesson->auc) : Json()},
                                          {"unsupervised_auc", lesson ? Json(lesson->plainAuc) : Json()}};
        if (lesson)
            addWrapped({}, casebook.describeLesson(kind));
    }

    addLine();
    addLine(std::format("Top {}s:", log.noun(Kind::Seller)));
    for (int place = 0; place < std::min(log.count(Kind::Seller), mostListed); ++place) {
        const Entity seller{Kind::Seller, casebook.order(Kind::Seller)[place]};
        addLine(std::format("  {:>2}. {}, score {:.0f}{}", place + 1, log.id(seller), casebook.score(seller),
                            casebook.isFlagged(seller) ? "" : ", not flagged"));
        addWrapped("      ", casebook.reasons(seller).front());
    }
    addLine();
}

void Outcome::addRuns(std::span<const std::shared_ptr<const Run>> runs)
{
    m_json["runs"] = Json::array();
    for (const auto& run : runs) {
        addLine(std::format("Run {}: {}, seed {}, {}, {:.1f} s on {}{}", run->id, modelName(*run), run->seed,
                            describeEnding(*run), run->summary.seconds, run->device,
                            run->testAuc ? std::format(", held-out AUC {:.3f}", *run->testAuc) : ""));
        m_json["runs"].push_back({{"id", run->id},
                                  {"model", run->model},
                                  {"seed", run->seed},
                                  {"device", run->device},
                                  {"epochs", run->history.epochs()},
                                  {"kept_epoch", run->summary.keptEpoch},
                                  {"ending", keyOf(run->summary.ending)},
                                  {"train_seconds", run->summary.seconds},
                                  {"test_auc", orNull(run->testAuc)},
                                  {"settings", run->settings}});
    }
}

void Outcome::print(std::ostream& out, bool asJson) const
{
    // A file's name need not be valid UTF-8.
    out << (asJson ? m_json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n' : m_text)
        << std::flush;
}

} // namespace lockstep
