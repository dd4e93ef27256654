// A team's week on the sample marketplace, in the real window and on the command line.

#include "Commands.h"
#include "Driver.h"
#include "app/window/Actions.h"
#include "app/window/Preferences.h"
#include "app/window/SearchBox.h"
#include "core/casework/Takedowns.h"
#include "core/session/Opening.h"
#include "tests/support/Suite.h"
#include "views/figures/BarsFigure.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QJsonArray>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTableView>
#include <QTextBrowser>
#include <QTimer>

#include <format>

namespace week_test {

using namespace lockstep;
namespace fs = std::filesystem;

namespace {

/// Types into the dialog's fields in turn, and accepts it.
Driver::Answer typing(const QStringList& texts)
{
    return [texts](QDialog& dialog) {
        for (const QString& text : texts) {
            QTest::keyClicks(dialog.focusWidget(), text);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Tab);
        }
        dialog.accept();
    };
}

void pressingDefault(QDialog& dialog)
{
    dynamic_cast<QMessageBox&>(dialog).defaultButton()->click();
}

/// Gives the menu's item a key for once, so that its dialog is answered as any key's.
bool chooseWith(Driver& driver, const QString& text, const Driver::Answer& answer)
{
    for (QAction* action : driver.window.findChildren<QAction*>()) {
        if (action->text().remove('&') == text) {
            action->setShortcut(Qt::Key_F12);
            const bool isDone = driver.press(Qt::Key_F12, {}, {answer});
            action->setShortcut({});
            return isDone;
        }
    }
    return false;
}

/// Tabs to the link whose text starts so, and follows it.
bool follow(Driver& driver, const QString& start)
{
    auto* pane = driver.find<QTextBrowser>("review");
    pane->setFocus();
    for (int links = 0; links < 20 && !pane->textCursor().selectedText().startsWith(start); ++links)
        QTest::keyClick(pane, Qt::Key_Tab);
    return pane->textCursor().selectedText().startsWith(start) && driver.press(Qt::Key_Return);
}

const Shortlist& listIn(Driver& driver)
{
    return *std::get<ShortlistPointer>(driver.document().subject());
}

int rowsUnder(Driver& driver, const QString& filter)
{
    auto* status = driver.named<QComboBox>("Status");
    status->setCurrentText(filter);
    emit status->activated(status->currentIndex());
    driver.settle();
    return driver.find<QTableView>("queue")->model()->rowCount();
}

/// A ring of new accounts, on three products of two sellers.
std::string nextWeeksFile(const ReviewLog& log)
{
    std::string rows = "reviewer,product,seller,rating,date\n";
    for (int account = 0; account < 15; ++account)
        for (int product = 0; product < 6; ++product)
            rows += std::format("N-{},P-new-{},S-new-{},5,{}\n", account, product, product / 3,
                                isoDate(log.day(log.size() - 1) + 1 + product));
    return rows;
}

} // namespace

class WeekTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    void nextWeeksSummaryShowsItAll(Driver& driver)
    {
        driver.window.commands().importFiles(
            {m_scratch.write("next-week.csv", nextWeeksFile(driver.document().bench().log()))}, {}, true);
        QVERIFY(driver.settle() && driver.choose("Week"));
        const QString summary = driver.visibleText();
        for (const char* line : {"\\bnew cases\\b", "\n36\nreviews removed\n", "\n1\nopen appeal\n",
                                 "\n0\nwaiting for review\n", "\n8\ndecisions\n"})
            VERIFY_CONTAINS(summary, QRegularExpression(line));
        QCOMPARE(driver.figure<BarsFigure>("analysts")->bars().rows.size(), 2U);
        QCOMPARE(driver.figure<BarsFigure>("outcomes")->bars().rows.at(0).figure, "100% of 1");
        QCOMPARE(run("report team.lockstep --summary -o week.html").status, 0);
        for (const char* part : {"Seller S-new-1", "Gift &lt;b&gt;cards", "appealed on", "second"})
            VERIFY_CONTAINS(textOf("week.html"), part);
        QCOMPARE(run("report team.lockstep --summary --pseudonyms -o week.html").status, 0);
        QVERIFY(!textOf("week.html")
                     .remove(QRegularExpression("base64,[^\"]*"))
                     .contains(QRegularExpression("S-new|Gift|>first|>second|by second")));
    }

private slots:
    void initTestCase()
    {
        fs::current_path(m_scratch.path());
        qputenv("XDG_DATA_HOME", m_scratch.path("data").c_str());
        QCoreApplication::setOrganizationName("lockstep");
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path("settings").c_str());
        QCOMPARE(run("demo -o sample.lockstep --json").status, 0);
    }

    void fromATipToTheSummary()
    {
        fs::copy_file("sample.lockstep", "team.lockstep");
        setAnalystName("first");
        Driver driver;
        QVERIFY(driver.open("team.lockstep"));
        const auto findings = [&]() -> const FindingsIndex& { return *driver.document().findingsIndex(); };

        // A tip names a phrase, and a search finds it.
        QVERIFY(driver.press(Qt::Key_F, Qt::ControlModifier));
        QTest::keyClicks(driver.find<SearchBox>(), "GIFT CARD was in the box");
        QTest::keyClick(driver.find<SearchBox>(), Qt::Key_Return);
        QVERIFY(driver.settle());
        const Shortlist found = listIn(driver);
        QCOMPARE(found.reviews.size(), 2U);
        const Entity seller{Kind::Seller, findings().log().seller[found.reviews.front()]};
        const std::string sellersId = findings().log().id(seller);

        // Its device leads to more accounts, and there is a way back.
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window) && driver.press(Qt::Key_V));
        VERIFY_CONTAINS(driver.find<QTextBrowser>("review")->toPlainText(), "gift card was in the box");
        QVERIFY(follow(driver, "D-"));
        const Shortlist sharing = listIn(driver);
        QCOMPARE_GT(sharing.nodes.size(), 6U);
        VERIFY_CONTAINS(driver.visibleText(), "They pass the test as a ring");
        QVERIFY(driver.press(Qt::Key_Left, Qt::AltModifier) && listIn(driver) == found);
        QVERIFY(driver.press(Qt::Key_Right, Qt::AltModifier));

        // They become a case, which gains the seller and a file, and is judged.
        QVERIFY(driver.press(Qt::Key_K, Qt::ControlModifier, {typing({"Gift <b>cards</b>", "secret tip"})}));
        QCOMPARE(listIn(driver).nodes, sharing.nodes);
        driver.document().selection().select(seller);
        emit driver.named<QPushButton>("Own cases")->menu()->aboutToShow();
        QVERIFY(driver.choose("Add: Seller " + QString::fromStdString(sellersId)));
        QVERIFY(driver.press(Qt::Key_Left, Qt::AltModifier));
        QCOMPARE(listIn(driver).nodes.size(), sharing.nodes.size() + 1);
        QVERIFY(driver.press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier,
                             {Driver::savingAs(m_scratch.write("card.txt", "a photo"))}));
        QVERIFY(driver.press(Qt::Key_A, {}, {pressingDefault}));
        QVERIFY(driver.press(Qt::Key_G, {}, {typing({"second"})}));
        QVERIFY(driver.named<QPushButton>("Confirm") == nullptr);
        QVERIFY(chooseWith(driver, "Save a Copy…", Driver::savingAs(m_scratch.path("copy.lockstep"))));

        // A colleague confirms it in a copy.
        setAnalystName("second");
        QVERIFY(driver.open("copy.lockstep"));
        QCOMPARE(rowsUnder(driver, "Mine"), 1);
        QCOMPARE(rowsUnder(driver, "Waiting for review"), 1);
        QCOMPARE(listIn(driver).title, "Gift <b>cards</b>");
        QCOMPARE(driver.named<QPushButton>("Files")->text(), "Files (1)");
        QVERIFY(driver.press(Qt::Key_Y));
        QCOMPARE(rowsUnder(driver, "Waiting for review"), 0);

        // The copies are merged.
        setAnalystName("first");
        QVERIFY(driver.open("team.lockstep"));
        QVERIFY(chooseWith(driver, "Merge a Copy…", Driver::savingAs(m_scratch.path("copy.lockstep"))));
        VERIFY_CONTAINS(driver.find<QMessageBox>()->text(), "Added 1 decision.");
        driver.find<QMessageBox>()->close();
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        driver.document().selection().select(seller);
        QVERIFY(driver.settle());
        VERIFY_CONTAINS(driver.visibleText(), "Confirmed by second");

        // The seller gets a letter, and appeals.
        QVERIFY(driver.press(Qt::Key_L, {}, {Driver::savingAs(m_scratch.path("letter.html"))}));
        const QString letter = textOf("letter.html");
        VERIFY_CONTAINS(letter, "We are removing 36 reviews");
        QVERIFY(!letter.contains(QRegularExpression(
            "D-[0-9A-F]{8}|R-[0-9]|G-[0-9A-F]{6}|secret|by second|Gift &lt;|score|sample")));
        QCOMPARE(letter.count(QRegularExpression("S-[0-9]{4}")),
                 letter.count(QString::fromStdString(sellersId)));
        QVERIFY(chooseWith(driver, "Notified…", typing({})) &&
                chooseWith(driver, "Appealed…", typing({"Says it was a gift"})));
        QCOMPARE(rowsUnder(driver, "Appeals"), 1);

        nextWeeksSummaryShowsItAll(driver);
    }

    void theCommandsDoTheSame()
    {
        for (const char* name : {"a.lockstep", "b.lockstep"})
            fs::copy_file("sample.lockstep", name);
        const QJsonArray found =
            run("search a.lockstep --column device=d-7c41e0b2 --json").json()["reviews"].toArray();
        QCOMPARE_GT(found.size(), 6);
        const QString seller = found[0]["seller"].toString();
        QCOMPARE(run("search a.lockstep " + found[0]["review_id"].toString() + " --json")
                     .json()["reviews"]
                     .toArray(),
                 QJsonArray{found[0]});
        QCOMPARE(run("search a.lockstep").status, 2);

        m_scratch.write("shops.csv", "seller,name\n" + seller.toStdString() + ",zqshop\n");
        QCOMPARE(run("import -o a.lockstep --attach shops.csv --about sellers").status, 0);
        QCOMPARE(run("decide a.lockstep abusive --analyst one --seller " + seller).status, 0);
        QCOMPARE(run("decide b.lockstep cleared --analyst two --seller " + seller).status, 0);
        const QJsonObject merged = run("merge a.lockstep b.lockstep --json").json();
        QCOMPARE(merged["decisions_added"], 1);
        QCOMPARE(merged["runs_added"], 0);
        QCOMPARE(merged["conflicts"][0]["id"], seller);

        for (const char* step :
             {"abusive --analyst one", "confirm --analyst two", "appealed --date 2025-05-03", "overturned"})
            QCOMPARE(run("decide a.lockstep " + QString(step) + " --seller " + seller).status, 0);
        QCOMPARE(run("export a.lockstep restored-reviews -o restore.csv --json").json()["rows"], 36);
        QCOMPARE(run("report a.lockstep --letter -o letter.html --seller " + seller).status, 0);
        VERIFY_CONTAINS(textOf("letter.html"), "About the reviews of zqshop");
        QCOMPARE(run("report a.lockstep --pseudonyms -o case.html --seller " + seller).status, 0);
        QVERIFY(!textOf("case.html").remove(QRegularExpression("base64,[^\"]*")).contains("zq"));
    }
};

const Suite<WeekTest> suite;

} // namespace week_test

#include "WeekTest.moc"
