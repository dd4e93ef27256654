// Times Lockstep beside its peers, beside the machine's memory, and beside itself on smaller logs.

#include "tests/bench/speed/Race.h"

#include <QCoreApplication>

using namespace lockstep;

namespace {

void run(const Words& words)
{
    if (words.empty() || words.size() > 2)
        throw InputError(
            "Usage: scripts/bench speed GRAPHS [ONLY], where ONLY is a pattern such as 'oc-|CP'");
    const RaceTable table(words.size() > 1 ? QString::fromStdString(words[1]) : QString());
    raceNetworks(table, words[0]);
    raceTsne(table);
    raceSparseProduct(table);
    raceCp(table);
    raceThreads(table, words[0]);
    raceImport(table);
    raceReleased(table);
    raceAppending(table);
    raceManyRings(table);
    raceAnalyses(table);
}

} // namespace

int main(int count, char** words)
{
    const QCoreApplication application(count, words);
    return runBenchmark(count, words, run);
}
