// The whole program, on generated logs.

#include "core/analysis/tables/Tables.h"
#include "core/base/Stopwatch.h"
#include "core/base/Text.h"
#include "core/io/logs/LogReader.h"
#include "core/sample/Marketplace.h"
#include "core/sample/SampleDetails.h"
#include "core/store/ProjectFile.h"
#include "tests/bench/speed/Peer.h"
#include "tests/bench/speed/Race.h"
#include "tests/support/Recovery.h"

#include <QFile>

#include <format>
#include <set>

namespace lockstep {
namespace {

constexpr int million = 1'000'000;

/// The program of the last release, which scripts/bench builds.
QString released()
{
    return qEnvironmentVariable("LOCKSTEP_RELEASED");
}

/// Changes a log before it is written, but for the reviews of the given accounts.
using Skew = std::function<void(ReviewLog&, const std::set<std::string>& spared)>;

/// A generated log in a file, and the program's runs on it.
class Trial {
public:
    explicit Trial(const MarketplaceOptions& options, const Skew& skew = {}, bool hasDetails = false)
    {
        Marketplace marketplace = generateMarketplace(options);
        if (hasDetails)
            marketplace = withSampleDetails(std::move(marketplace), 1);
        m_truth = std::move(marketplace.truth);
        ReviewLog log = *marketplace.dataset.log;
        std::set<std::string> members;
        for (const PlantedRing& ring : m_truth)
            members.insert(ring.reviewers.begin(), ring.reviewers.end());
        if (skew)
            skew(log, members);
        writeTable(reviewsTable(log), file());
    }

    std::filesystem::path file() const { return m_folder.path("reviews.csv"); }
    Project project() const { return ProjectFile(made()).load(); }

    /// Makes the project anew, and returns the seconds.
    double run(const QString& command, const QString& program = LOCKSTEP_PROGRAM)
    {
        std::filesystem::remove(made());
        return time(program, {command, file().c_str(), "-o", made().c_str()});
    }

    /// The same by appending the newest hundredth of the reviews to an analysis of the others.
    double append()
    {
        const std::filesystem::path earlier = m_folder.path("earlier.lockstep");
        const std::filesystem::path newest = m_folder.path("newest.csv");
        if (!exists(earlier)) {
            const ReviewLog log = *readLog(file(), {}).log;
            const std::vector<int> all = indicesUpTo(log.size());
            const int cut = log.size() - log.size() / 100;
            writeTable(reviewsTable(log, std::span(all).first(cut)), m_folder.path("earlier.csv"));
            writeTable(reviewsTable(log, std::span(all).subspan(cut)), newest);
            time(LOCKSTEP_PROGRAM, {"analyze", m_folder.path("earlier.csv").c_str(), "-o", earlier.c_str()});
        }
        copy_file(earlier, made(), std::filesystem::copy_options::overwrite_existing);
        return time(LOCKSTEP_PROGRAM, {"analyze", newest.c_str(), "-o", made().c_str(), "--append"});
    }

    /// Of the last analysis, from the program's start.
    double secondsToFirstFindings() const { return m_firstFindings; }

    std::string memory() const { return withCommas(std::llround(m_peakKilobytes * 1024e-6)) + " MB"; }

    /// Of the last analysis.
    std::string quality() const
    {
        const Project made = project();
        const auto recovered = std::ranges::count_if(m_truth, [&](const PlantedRing& ring) {
            return bestMatch(made.log(), made.findings->rings, ring.reviewers).isRecovered();
        });
        return std::format("{} of {} rings among {} reported, {}", recovered, m_truth.size(),
                           made.findings->rings.size(), memory());
    }

private:
    std::filesystem::path made() const { return m_folder.path("made.lockstep"); }

    double time(const QString& program, const QStringList& arguments)
    {
        QProcess process;
        const Stopwatch stopwatch;
        process.start(program, arguments);
        QByteArray messages;
        m_firstFindings = NAN;
        // getrusage() would count this process's memory too, which the child had until it became the program.
        static const QRegularExpression peak(R"(VmHWM:\s*(\d+))");
        while (process.state() != QProcess::NotRunning && !process.waitForFinished(20)) {
            if (QFile status(QString("/proc/%1/status").arg(process.processId()));
                status.open(QFile::ReadOnly))
                m_peakKilobytes = std::max(m_peakKilobytes, peak.match(status.readAll()).captured(1).toInt());
            messages += process.readAllStandardError();
            // The slower models start as soon as the first findings are out.
            if (messages.contains("Training cp") && std::isnan(m_firstFindings))
                m_firstFindings = stopwatch.seconds();
        }
        if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit ||
            process.exitCode() != 0)
            throw Error("The program failed. " + (messages + process.readAllStandardError()).toStdString());
        return stopwatch.seconds();
    }

    Scratch m_folder;
    std::vector<PlantedRing> m_truth;
    int m_peakKilobytes = 0;
    double m_firstFindings = NAN;
};

/// Calls `change` on so many reviews, spread evenly over those that are not spared.
Skew changing(int count, const std::function<void(ReviewLog&, int review)>& change)
{
    return [=](ReviewLog& log, const std::set<std::string>& spared) {
        const std::vector<int> reviews = filtered(indicesUpTo(log.size()), [&](int review) {
            return !spared.contains(log.reviewerIds[log.reviewer[review]]);
        });
        for (int number = 0; number < count; ++number)
            change(log, reviews[reviews.size() * number / count]);
    };
}

void putOnOneDay(ReviewLog& log, const std::set<std::string>& /*spared*/)
{
    const Time midnight = log.time.front() - log.time.front() % secondsPerDay;
    for (int review = 0; review < log.size(); ++review)
        log.time[review] = midnight + review * Time{secondsPerDay} / log.size();
}

} // namespace

void raceImport(const RaceTable& table)
{
    const std::string work = "`import`, 5 million CSV rows";
    if (!table.wants(work))
        return;
    Trial trial({5 * million});
    Peer peer;
    peer.start("csv_read.py", {"file=" + trial.file().string()});
    const Race race(5, [&] { return trial.run("import"); }, [&] { return peer.run(); });
    RaceTable::print(work, "Arrow's bare read", race, race.timesAsLong(),
                     std::format("{} rows, {}; {} rows", withCommas(trial.project().dataset->rowsRead()),
                                 trial.memory(), withCommas(std::llround(peer.result().front()))));
    const Race versions(
        3, [&] { return trial.run("import"); }, [&] { return trial.run("import", released()); });
    RaceTable::print(work, "version 1.0", versions, versions.timesAsFast(), "");
}

void raceReleased(const RaceTable& table)
{
    const std::string work = "`analyze` of a million reviews";
    if (!table.wants(work))
        return;
    Trial ours({million});
    Trial theirs({million});
    std::vector<double> firsts;
    const auto analyse = [&] {
        const double seconds = ours.run("analyze");
        firsts.push_back(ours.secondsToFirstFindings());
        return seconds;
    };
    const Race whole(3, analyse, [&] { return theirs.run("analyze", released()); });
    RaceTable::print(work, "version 1.0", whole, whole.timesAsFast(),
                     ours.quality() + "; " + theirs.quality());
    for (const auto& [beside, seconds] :
         {std::pair{"all of version 1.0's", whole.theirs}, {"all of its own", whole.ours}}) {
        Race first;
        std::tie(first.ours, first.theirs) = std::tie(firsts, seconds);
        RaceTable::print("Its first findings", beside, first, first.timesAsLong(), "");
    }
}

void raceAppending(const RaceTable& table)
{
    const std::string work = "Appending 1% to a million, and analysing";
    if (!table.wants(work))
        return;
    Trial parts({million});
    Trial whole({million});
    const Race race(3, [&] { return parts.append(); }, [&] { return whole.run("analyze"); });
    const bool areSame = std::ranges::equal(parts.project().findings->rings, whole.project().findings->rings,
                                            {}, &Ring::reviews, &Ring::reviews);
    RaceTable::print(work, "a whole analysis", race, race.timesAsLong(),
                     areSame ? "the same rings" : "OTHER RINGS");
}

/// Each log has as many rings as there is room for.
void raceManyRings(const RaceTable& table)
{
    const std::string work = "Ten times as many rings, in 2 million reviews";
    if (!table.wants(work))
        return;
    const auto crowded = [](int reviews) {
        MarketplaceOptions options{reviews};
        while (countOf(options.tactics) < reviews / 1000)
            append(options.tactics, standardTactics());
        return options;
    };
    Trial many(crowded(2 * million));
    Trial few(crowded(million / 5));
    const Race race(3, [&] { return many.run("analyze"); }, [&] { return few.run("analyze"); });
    RaceTable::print(work, "200,000 reviews", race, race.timesAsLong(),
                     many.quality() + "; " + few.quality());
}

void raceAnalyses(const RaceTable& table)
{
    const auto race = [&](const std::string& log, int rounds, int reviews, int otherReviews, const Skew& skew,
                          int withDetails = 0) { // of the two logs
        if (!table.wants("`analyze`, " + log))
            return;
        Trial ours({reviews}, skew, withDetails > 0);
        Trial other({otherReviews}, {}, withDetails > 1);
        const Race times(rounds, [&] { return ours.run("analyze"); }, [&] { return other.run("analyze"); });
        RaceTable::print("`analyze`, " + log, withCommas(otherReviews) + " reviews", times,
                         times.timesAsLong(), ours.quality() + "; " + other.quality());
    };
    race("1 million reviews", 3, million, million / 10, {});
    race("a million, half of them of one product", 1, million, million,
         changing(million / 2, [](ReviewLog& log, int review) {
             log.product[review] = log.product.front();
             log.seller[review] = log.seller.front();
         }));
    race("a million, 100,000 by one account", 1, million, million,
         changing(million / 10,
                  [](ReviewLog& log, int review) { log.reviewer[review] = log.reviewer.front(); }));
    race("a million with texts and traces", 1, million, million, {}, 1);
    race("a million and 100,000, both with those", 1, million, million / 10, {}, 2);
    race("a million on one day", 1, million, million, putOnOneDay);
    race("10 million reviews", 1, 10 * million, million, {});
}

} // namespace lockstep
