// Takes the manual's pictures of the real window.

#include "app/window/Actions.h"
#include "app/window/Preferences.h"
#include "core/analysis/tables/Tables.h"
#include "core/sample/Marketplace.h"
#include "tests/app/Driver.h"
#include "tests/bench/Bench.h"
#include "tests/support/Support.h"

#include <QApplication>
#include <QListView>
#include <QSettings>
#include <QTest>

using namespace lockstep;

namespace {

void take(Driver& driver, const std::filesystem::path& file)
{
    constexpr int layoutMilliseconds = 500;
    for (int pass = 0; pass < 2; ++pass) // a pane that is laid out may ask for more
        if (QTest::qWait(layoutMilliseconds); !driver.settle())
            throw Error("The window did not come to rest.");
    if (!driver.window.grab().save(file.c_str()))
        throw Error("Could not write " + file.string() + '.');
}

void run(const Words& words)
{
    if (words.size() != 2)
        throw InputError("Usage: Screenshots GRAPH FOLDER");
    const std::filesystem::path folder = words[1];
    const Scratch scratch;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path().c_str());
    setPreferredTheme("light");
    Driver driver(false);
    driver.window.resize(1366, 750);

    // The log of the analyst's guide.
    writeTable(reviewsTable(*generateMarketplace({.reviews = 20'000}).dataset.log),
               scratch.path("reviews.csv"));
    driver.open(scratch.path("reviews.csv"));
    take(driver, folder / "case.png");

    driver.window.commands().openSampleAt(scratch.path("sample.lockstep"));
    driver.settle();
    driver.document().selection().select(
        Entity{Kind::Seller, driver.document().findingsIndex()->order(Kind::Seller)[6]});
    take(driver, folder / "investigate.png");

    const std::filesystem::path graph = scratch.path(std::filesystem::path(words[0]).filename().string());
    std::filesystem::copy_file(words[0], graph);
    driver.open(graph);
    auto* runs = driver.named<QListView>("Runs");
    runs->setCurrentIndex(runs->model()->index(1, 0));
    take(driver, folder / "models.png");
}

} // namespace

int main(int count, char** words)
{
    const QApplication application(count, words);
    return runBenchmark(count, words, run);
}
