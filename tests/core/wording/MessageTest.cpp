#include "../evidence/Campaigns.h"
#include "core/wording/EntityWords.h"
#include "core/wording/RingWords.h"
#include "tests/support/Suite.h"
#include <QRegularExpression>
#include <QScopeGuard>

namespace message_test {

using namespace lockstep;

class MessageTest : public QObject {
    Q_OBJECT

private slots:
    void usersTextIsNeverReadAsAPattern()
    {
        QCOMPARE(say("{0} of {1}", 1200, "{0} '{' # 評価"), "1,200 of {0} '{' # 評価");
    }

    void aTranslationBringsItsOwnOrderPluralsNumbersAndMonths()
    {
        const auto restore = qScopeGuard([] { setLanguage("en", {}); });
        QCOMPARE(nAccounts(22), "22 accounts");
        setLanguage("pl_PL", [](const std::string& pattern) -> std::string {
            if (pattern.find("# account}") != std::string::npos)
                return "{0, plural, one {# konto} few {# konta} other {# kont}}";
            return pattern == "{0} to {1}" ? "do {1} od {0}" : pattern;
        });
        QCOMPARE(nAccounts(22), "22 konta");
        QCOMPARE(nAccounts(25), "25 kont");
        QCOMPARE(approximately(1.4), "1,4");
        QCOMPARE(spanInWords({0, 5}), "do 6 sty 1970 od 1");
        QCOMPARE(startingSentence("łatwo"), "Łatwo");
    }

    void aFaultyTranslationGivesWayToEnglish()
    {
        const auto restore = qScopeGuard([] { setLanguage("en", {}); });
        for (const char* faulty : {"{0", "{0, plural, other {#}}"}) {
            setLanguage("de", [=](const char*) { return faulty; });
            QCOMPARE(say("ring {0}", "A"), "ring A");
        }
        setLanguage("ru", [](const char* untranslated) { return untranslated; });
        QCOMPARE(nAccounts(21), "21 accounts");
    }

    void everyWordOfAFindingGoesThroughTheTranslator()
    {
        const FindingsIndex findings = findingsIndexOf(logOf(with(crowd(), {})));
        const auto restore = qScopeGuard([] { setLanguage("en", {}); });
        // It keeps a pattern's simple arguments, and none of its words.
        setLanguage("en", [](const char* pattern) {
            QString kept = "0";
            for (const auto& match : QRegularExpression(R"(\{\d\})").globalMatch(pattern))
                kept += match.captured();
            return kept.toStdString();
        });
        Sentences sentences = describeGroup(findings.log(), findings.values().rings.at(0));
        for (const Kind kind : allKinds)
            append(sentences, reasonsFor(findings, {kind, findings.order(kind).front()}));
        const QString said = QString::fromStdString(join(sentences, " "));
        QVERIFY2(sentences.size() > 5 && !said.contains(QRegularExpression("[a-zA-Z]{2}")), qPrintable(said));
    }
};

const Suite<MessageTest> suite;

} // namespace message_test

#include "MessageTest.moc"
