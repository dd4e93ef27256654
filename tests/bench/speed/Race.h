#pragma once

#include "tests/bench/Bench.h"

#include <QRegularExpression>

namespace lockstep {

/// Does its work once, and returns the seconds that count.
using Runner = std::function<double()>;

/// The seconds of two runners that took turns, so that a busy spell of the machine slows both.
struct Race {
    std::vector<double> ours;
    std::vector<double> theirs;

    Race() = default;
    Race(int rounds, const Runner& lockstep, const Runner& other);

    /// "4.2× (4.0 to 4.5) as fast": the median and the range over the rounds.
    std::string timesAsFast() const;
    std::string timesAsLong() const;
    std::string shareOfTheirSpeed() const;
};

/// Prints the results as a Markdown table.
class RaceTable {
public:
    explicit RaceTable(const QString& only);

    bool wants(const std::string& work) const
    {
        return m_only.match(QString::fromStdString(work)).hasMatch();
    }
    static void print(const std::string& work, const std::string& beside, const Race& race,
                      const std::string& ratio, const std::string& quality);

private:
    QRegularExpression m_only;
};

// The rows.
void raceNetworks(const RaceTable& table, const std::filesystem::path& graphs);
void raceThreads(const RaceTable& table, const std::filesystem::path& graphs);
void raceCp(const RaceTable& table);
void raceTsne(const RaceTable& table);
void raceSparseProduct(const RaceTable& table);
void raceImport(const RaceTable& table);
void raceReleased(const RaceTable& table);
void raceAppending(const RaceTable& table);
void raceManyRings(const RaceTable& table);
void raceAnalyses(const RaceTable& table);

} // namespace lockstep
