#include "Campaigns.h"
#include "core/wording/RingWords.h"
#include "tests/support/Suite.h"

namespace example_source_test {

using namespace lockstep;

class ExampleSourceTest : public QObject {
    Q_OBJECT

private slots:
    void theManualsSourceGivesAClueThatIsWeighedAndWorded()
    {
        for (const bool isVerified : {false, true}) {
            ReviewLogBuilder builder({std::string(KeptColumn::verified)});
            for (const DatedReview& review : with(crowd(), {})) {
                const std::array<std::string_view, 1> verified{isVerified ? "yes" : "no"};
                builder.add({review.reviewer, review.product, review.seller, static_cast<float>(review.stars),
                             review.day * secondsPerDay, "", "", verified});
            }
            const ReviewLog log = builder.finish();
            const Ring ring = findRings(log).at(0);
            const double plainScore = findRings(logOf(with(crowd(), {}))).at(0).score;
            QCOMPARE(ring.score, isVerified ? plainScore - 3 : plainScore);
            QCOMPARE(std::ranges::count(describeGroup(log, ring),
                                        "The clue \"all-verified\" (reviews 72) weighs 3.0 for innocence."),
                     isVerified ? 1 : 0);
        }
    }
};

const Suite<ExampleSourceTest> suite;

} // namespace example_source_test

#include "ExampleSourceTest.moc"
