// Takes the manual's pictures of the real window.

#include "app/window/Actions.h"
#include "app/window/Preferences.h"
#include "core/session/Decisions.h"
#include "core/session/TeamDecisions.h"
#include "tests/app/Driver.h"
#include "tests/bench/Bench.h"
#include "tests/support/Support.h"

#include <QApplication>
#include <QListView>
#include <QSettings>
#include <QTableView>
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

/// The story of the analyst's guide, among a day's other work.
void takeTheWeek(Driver& driver, const std::filesystem::path& folder)
{
    Document& document = driver.document();
    const Shortlist tip = document.bench().search().find("gift card");
    const KeptColumn& devices =
        *std::ranges::find(document.bench().log().keptColumns, Trace::Device, &KeptColumn::trace);
    emit document.pivotWanted({devices.name, devices.valueOf(tip.reviews.front())});
    driver.settle();
    const ShortlistPointer sharing = std::get<ShortlistPointer>(document.subject());
    driver.find<QTableView>("reviews")->selectRow(static_cast<int>(
        std::ranges::find(sharing->reviews, tip.reviews.front()) - sharing->reviews.begin()));
    take(driver, folder / "case.png");

    const Session session = Session::open(document.path());
    const auto decide = [&](const std::string& analyst,
                            const std::function<Decision(const Workbench&)>& make) {
        const Workbench bench = session.state().bench;
        session.decide(bench, make(bench), analyst);
    };
    decide("day shift", [&](const Workbench& bench) {
        return startingCase(bench, "Gift cards in the box", {.nodes = sharing->nodes});
    });
    const std::vector<int> order = document.findingsIndex()->order(Kind::Seller);
    for (int place = 0; place < 48; place += 2) {
        const Entity seller{Kind::Seller, order[place]};
        const auto [one, other] =
            place % 3 == 0 ? std::pair("night shift", "day shift") : std::pair("day shift", "night shift");
        decide(one, [&](const Workbench& bench) {
            return verdictOn(bench, seller,
                             place % 10 == 8   ? Status::Cleared
                             : place % 14 == 6 ? Status::NeedsMore
                                               : Status::Abusive);
        });
        if (place % 4 == 0)
            decide(other, [&, name = other](const Workbench& bench) {
                return reviewing(bench, seller, true, name);
            });
    }
    document.refresh();
    driver.choose("Week");
    take(driver, folder / "week.png");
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

    driver.window.commands().openSampleAt(scratch.path("sample.lockstep"));
    driver.settle();
    driver.document().selection().select(
        Entity{Kind::Seller, driver.document().findingsIndex()->order(Kind::Seller)[6]});
    take(driver, folder / "investigate.png");
    takeTheWeek(driver, folder);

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
