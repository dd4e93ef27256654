#include "tests/support/Suite.h"
#include "tests/support/Support.h"
#include "views/FigureView.h"
#include "views/figures/BipartiteFigure.h"
#include "views/figures/ComponentsFigure.h"
#include "views/figures/CurvesFigure.h"
#include "views/figures/HeatmapFigure.h"
#include "views/figures/MatrixFigure.h"
#include "views/figures/RatesFigure.h"
#include "views/figures/ScatterFigure.h"
#include "views/figures/TimelineFigure.h"
#include "views/scene/Ticks.h"

#include <QPainter>
#include <QSignalSpy>
#include <QXmlStreamReader>
#include <rapidcheck.h>

#include <cmath>
#include <set>

namespace figures_test {

using namespace lockstep;

namespace {

constexpr QSize size(600, 400);

/// The box around the pixels that are close to this colour, below the caption.
QRect whereIs(const QImage& image, const QColor& colour)
{
    QRect box;
    for (int y = qRound(50 * image.devicePixelRatio()); y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            const QColor pixel = image.pixelColor(x, y);
            if (std::hypot(pixel.red() - colour.red(), pixel.green() - colour.green(),
                           pixel.blue() - colour.blue()) < 40)
                box |= QRect(x, y, 1, 1);
        }
    return box;
}

std::unique_ptr<Layout> layoutOf(const Figure& figure, QSize within = size)
{
    QImage image(within, QImage::Format_RGB32);
    QPainter painter(&image);
    return figure.paint(painter, Theme::light(), within);
}

std::shared_ptr<ScatterFigure> threePoints()
{
    return std::make_shared<ScatterFigure>(
        Scatter{.caption = {"Map"},
                .points = {{-4, -3}, {1, 2, {Ink::Flagged}, true, true}, {4, 3}},
                .details = [](int key) { return QStringList{"point " + QString::number(key)}; }});
}

BipartiteFigure block(int sellers, int reviewers, const QString& name = "seller")
{
    Bipartite graph{.caption = {"Core"}};
    for (int i = 0; i < sellers + reviewers; ++i)
        (i < sellers ? graph.top : graph.bottom).nodes.push_back({i, name + QString::number(i)});
    for (int i = 0; i < sellers * reviewers; ++i)
        graph.edges.push_back({i % sellers, i / sellers, {Ink::Stars, 5}});
    return BipartiteFigure(graph);
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void componentRowsArePickedInOrderAsFarAsTheyFit()
    {
        ComponentRows rows{.caption = {"Components"}, .ticks = {{0, "2024"}, {0.5, "2025"}}};
        for (int key = 1; key <= 40; ++key)
            rows.rows.push_back({.key = key, .weight = 1.0 / key, .profile = {0, 1, 0.5F}});
        const ComponentsFigure figure(rows);
        const auto keysAt = [&](int height) {
            const auto layout = layoutOf(figure, {600, height});
            QList<int> keys;
            for (int y = 0; y < height; ++y)
                if (const auto key = layout->keyAt(QPointF(300, y)); key && !keys.endsWith(*key))
                    keys.append(*key);
            return keys;
        };
        const QList<int> all = keysAt(figure.fullHeight());
        QCOMPARE(all.size(), 40);
        QVERIFY(std::ranges::is_sorted(all));
        const QList<int> few = keysAt(200);
        QVERIFY(!few.isEmpty() && few.size() < 10);
        QCOMPARE(few, all.first(few.size()));
    }

    void ticksAreRound()
    {
        QStringList labels;
        for (const Tick& tick : roundTicks({.low = -0.25, .high = 0.61}, 5))
            labels.append(tick.label);
        QCOMPARE(labels, (QStringList{"−0.2", "0.0", "0.2", "0.4", "0.6"}));
        QCOMPARE(roundTicks({.low = 0, .high = 2, .wholeNumbers = true}, 9).size(), 3U);
        QCOMPARE(roundTicks({.low = 0, .high = 12'000}, 3).back().label, "10,000");
    }

    void labelsOfAShortAxisDoNotOverlap()
    {
        const Axis axis{.low = 0, .high = 0.75};
        for (int length = 26; length < 300; ++length) {
            const std::vector<Tick> ticks = upwardTicks(axis, length);
            QCOMPARE_GE(ticks.size(), 2U);
            QCOMPARE_GE((ticks[1].value - ticks[0].value) / axis.high * length, 13);
        }
    }

    void ticksLieOnTheAxisAndDiffer()
    {
        QVERIFY(rc::check([] {
            const auto between = [](int low, int high) {
                return *rc::gen::resize(100, rc::gen::inRange(low, high));
            };
            const double unit = std::pow(10, between(-9, 9));
            const double low = between(-1000, 1000) * unit;
            const double high = low + between(1, 1000) * unit;
            const int most = between(3, 12);
            const std::vector<Tick> ticks = roundTicks({.low = low, .high = high}, most);
            std::set<QString> labels;
            for (const Tick& tick : ticks) {
                RC_ASSERT(tick.value >= low - unit / 1000 && tick.value <= high + unit / 1000);
                labels.insert(tick.label);
            }
            RC_ASSERT(!ticks.empty() && std::ssize(ticks) <= most && labels.size() == ticks.size());
        }));
    }

    void aPointIsPickedWhereItIsDrawn_data()
    {
        QTest::addColumn<double>("ratio");
        for (const double ratio : {1.0, 1.5, 2.0})
            QTest::addRow("%g", ratio) << ratio;
    }

    void aPointIsPickedWhereItIsDrawn()
    {
        QFETCH(const double, ratio);
        const auto figure = threePoints();
        const QRect drawn =
            whereIs(renderFigure(*figure, size, {.pixelRatio = ratio}), Theme::light().flagged);
        QVERIFY(drawn.isValid());
        const QPointF centre = drawn.toRectF().center() / ratio;
        const auto layout = layoutOf(*figure);
        for (const QPointF offset : {QPointF(7, 0), QPointF(-7, 0), QPointF(0, 7), QPointF(0, -7)}) {
            QCOMPARE(layout->keyAt(centre + offset), 1);
            QCOMPARE(layout->keyAt(centre + 2 * offset), std::nullopt);
        }
    }

    void theViewPicksAndZoomsAboutThePointer()
    {
        FigureView view;
        view.setFigure(threePoints());
        view.resize(size);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const QPoint point = whereIs(view.grab().toImage(), Theme::light().flagged).center();
        QWheelEvent wheel(point, view.mapToGlobal(point), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QCOMPARE_GT(view.presentation().zoom.factor, 1.5);

        const QSignalSpy picks(&view, &FigureView::picked);
        QTest::mouseClick(&view, Qt::LeftButton, {}, point);
        QCOMPARE(picks.value(0), QVariantList{1});
        QVERIFY(!whereIs(view.grab().toImage(), Theme::light().accent).isValid());
        view.setSelection({1});
        QVERIFY(whereIs(view.grab().toImage(), Theme::light().accent).contains(point));
    }

    void aLassoTakesWhatItSurrounds()
    {
        const auto figure = threePoints();
        const QPointF centre = whereIs(renderFigure(*figure, size), Theme::light().flagged).center();
        const QPolygonF triangle{centre + QPointF(0, -9), centre + QPointF(9, 9), centre + QPointF(-9, 9)};
        const auto layout = layoutOf(*figure);
        QCOMPARE(layout->keysWithin(triangle), std::vector{1});
        QVERIFY(layout->keysWithin(triangle.translated(20, 0)).empty());
        QCOMPARE(layout->keysWithin(QRectF({}, size)).size(), 3U);
    }

    void aCrowdBecomesAnImageUnderThoseThatStandOut()
    {
        constexpr int side = 400;
        Scatter scatter{.caption = {"Map"},
                        .points = {{150, 100, {Ink::Flagged}, true, true}, {-100, -100}, {-100, 500}}};
        for (int x = 0; x < side; ++x)
            for (int y = 0; y < side; ++y)
                scatter.points.push_back({static_cast<float>(x), static_cast<float>(y), {Ink::Honest}});
        const ScatterFigure figure(scatter);
        const auto layout = layoutOf(figure);
        const QImage image = renderFigure(figure, size);

        const QPoint flagged = whereIs(image, Theme::light().flagged).center();
        QCOMPARE(layout->keyAt(flagged), 0);

        // The crowd is drawn just where a lasso finds it.
        const QRect crowd = whereIs(image, image.pixelColor(flagged + QPoint(20, -20)));
        QCOMPARE_LT(std::abs(crowd.width() - crowd.height()), 3);
        QCOMPARE(layout->keysWithin(QRectF(crowd).adjusted(-2, -2, 2, 2)).size(), side * side + 1U);
        const QPolygonF half{crowd.topLeft(), crowd.topRight(), crowd.bottomLeft()};
        const std::vector<int> taken = layout->keysWithin(half);
        QCOMPARE_LT(std::abs(static_cast<double>(taken.size()) / side / side - 0.5), 0.03);

        const QImage marked = renderFigure(figure, size, {.selection = taken});
        const QPoint inset(8, 8);
        QCOMPARE_NE(marked.pixel(crowd.topLeft() + inset), image.pixel(crowd.topLeft() + inset));
        QCOMPARE(marked.pixel(crowd.bottomRight() - inset), image.pixel(crowd.bottomRight() - inset));

        const Scratch scratch;
        exportFigure(figure, size, {}, scratch.path("map.svg"));
        const std::string svg = readFile(scratch.path("map.svg"));
        QVERIFY(svg.find("<image") != std::string::npos);
        QCOMPARE_LT(svg.size(), 200'000U);
    }

    void aBarIsBrushedWhereItIsDrawn()
    {
        Timeline timeline{.caption = {"Timeline"}};
        for (int day = 0; day < 60; ++day)
            timeline.bars.push_back({day, day, {{day == 41 ? Ink{Ink::Flagged} : Ink{}, 5}}});
        const TimelineFigure figure(timeline);
        const QRectF drawn = whereIs(renderFigure(figure, size), Theme::light().flagged);
        const auto layout = layoutOf(figure);
        QCOMPARE(layout->keyAt(drawn.center()), 41);
        QCOMPARE(layout->keysWithin(drawn.adjusted(1, 0, drawn.width(), 0)), (std::vector{41, 42}));
    }

    void aCellIsPickedWhereItIsDrawn()
    {
        Grid grid{.caption = {"Matrix"}, .rows = {{1000, "first"}, {1001, "second"}}};
        for (int column = 0; column < 90; ++column) {
            grid.columns.push_back({500 + column});
            grid.cells.push_back({column, column % 2, column, column == 57 ? Ink{Ink::Flagged} : Ink{}});
        }
        const MatrixFigure figure(grid);
        const QRectF drawn = whereIs(renderFigure(figure, size), Theme::light().flagged);
        const auto layout = layoutOf(figure);
        QCOMPARE(layout->keyAt(drawn.center()), 57);
        QCOMPARE(layout->keysWithin(drawn), std::vector{557});
    }

    void dateTicksLieOnTheAxisAndDiffer()
    {
        QVERIFY(rc::check([] {
            const int low = *rc::gen::resize(100, rc::gen::inRange(0, 20'000));
            const int high = low + *rc::gen::inRange(1, 9000);
            const int most = *rc::gen::resize(100, rc::gen::inRange(3, 12));
            const std::vector<Tick> ticks = dateTicks({.low = 1.0 * low, .high = 1.0 * high}, most);
            std::set<QString> labels;
            for (const Tick& tick : ticks) {
                RC_ASSERT(tick.value >= low && tick.value <= high);
                labels.insert(tick.label);
            }
            RC_ASSERT(!ticks.empty() && std::ssize(ticks) <= most && labels.size() == ticks.size());
        }));
    }

    void aCurveIsHoveredWhereItIsDrawn()
    {
        const CurvesFigure figure(
            {.title = "Loss", .lines = {{"Training", {Ink::Flagged}, {9, 8, 7, 6, 5, 4, 3, 2, 1.5F, 1}}}});
        const QRect drawn = whereIs(renderFigure(figure, size), Theme::light().flagged);
        const auto layout = layoutOf(figure);
        QCOMPARE(layout->keyAt(drawn.topLeft()), 1);
        QCOMPARE(layout->keyAt(drawn.bottomRight() - QPoint(2, 0)), 10);
        QCOMPARE(figure.details(9), (QStringList{"Epoch 9", "Training: 1.5"}));
    }

    void logAxesMoveWhatIsDrawnAndWhatIsPicked()
    {
        std::vector<float> values(100);
        std::ranges::generate(values, [epoch = 0.0F]() mutable { return 1 / ++epoch; });
        const CurvesFigure figure({.title = "Loss",
                                   .lines = {{"Training", {Ink::Flagged}, values}},
                                   .style = {.logEpochs = true, .logValues = true}});
        const QImage image = renderFigure(figure, size);
        const QPoint middle = whereIs(image, Theme::light().flagged).center();
        QCOMPARE(layoutOf(figure)->keyAt(middle), 10);
        // A power law is a straight line there.
        QVERIFY(
            whereIs(image.copy(middle.x() - 4, middle.y() - 54, 9, 59), Theme::light().flagged).isValid());
    }

    void smoothingKeepsTheRawLine()
    {
        std::vector<float> values(60, 1);
        values[40] = 9;
        const auto drawn = [&](double smoothing) {
            return renderFigure(CurvesFigure({.title = "Loss",
                                              .lines = {{"Training", {Ink::Flagged}, values}},
                                              .style = {.smoothing = smoothing}}),
                                size);
        };
        const QRect spike = whereIs(drawn(0), Theme::light().flagged);
        QCOMPARE_LT(whereIs(drawn(0.9), Theme::light().flagged).height(), spike.height() / 4);
        const QImage upper = drawn(0.9).copy(spike.adjusted(0, 0, 0, -spike.height() / 2));
        int reddish = 0;
        for (int x = 0; x < upper.width(); ++x)
            reddish += upper.pixelColor(x, upper.height() - 9).hsvSaturation() > 25 ? 1 : 0;
        QCOMPARE_GT(reddish, 0);
    }

    void aHeatmapsCellsArePickedFromTheBottomUp()
    {
        const HeatmapFigure figure({{"AUC"},
                                    "depth",
                                    "width",
                                    {"1", "2"},
                                    {"16", "32"},
                                    {{60, "60"}, {70, "70"}, {80, "80"}, {{}, "–", {"Not run yet"}}}});
        const auto layout = layoutOf(figure);
        QCOMPARE(layout->keyAt({150, 300}), 0);
        QCOMPARE(layout->keyAt({450, 300}), 1);
        QCOMPARE(layout->keyAt({150, 100}), 2);
        QCOMPARE(figure.details(3), QStringList{"Not run yet"});
        const QImage image = renderFigure(figure, size);
        QCOMPARE_NE(image.pixel(150, 300), image.pixel(150, 100));
    }

    void aRateIsReadOffWhereItIsDrawn()
    {
        const RatesFigure figure({{"ROC"},
                                  "False positive rate",
                                  "Recall",
                                  {{"Run 1", {Ink::Flagged}, {{0, 0}, {0.2, 0.8}, {1, 1}}}}});
        const QRect drawn = whereIs(renderFigure(figure, size), Theme::light().flagged);
        QCOMPARE_LE(
            std::abs(layoutOf(figure)->keyAt({drawn.left() + 1.0, drawn.bottom() - 5.0}).value_or(-9)), 1);
        VERIFY_CONTAINS(figure.details(20).join(' '), "0.8");
    }

    void oddCurvesStillShow()
    {
        for (const std::vector<float>& values :
             {std::vector<float>{3}, {2, 2, 2}, {1, 2, NAN, 3, INFINITY}}) {
            const CurvesFigure figure({.title = "Loss", .lines = {{"Training", {Ink::Flagged}, values}}});
            QVERIFY(whereIs(renderFigure(figure, size), Theme::light().flagged).isValid());
        }
    }

    void everyNodeOfALargeCoreCanBePicked()
    {
        const BipartiteFigure figure = block(12, 200);
        const auto layout = layoutOf(figure, {700, 300});
        std::set<int> keys;
        for (int y = 0; y < 300; y += 5)
            for (int x = 0; x < 700; ++x)
                if (const auto key = layout->keyAt(QPointF(x, y)))
                    keys.insert(*key);
        QCOMPARE(keys.size(), 212U);
    }

    void usersTextStaysText()
    {
        const QString name = "<b>店&$x$|";
        const Scratch scratch;
        exportFigure(block(1, 2, name), size, {}, scratch.path("core.svg"));
        QXmlStreamReader svg(QByteArray::fromStdString(readFile(scratch.path("core.svg"))));
        QString texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts += svg.text().trimmed();
        QVERIFY(!svg.hasError());
        VERIFY_CONTAINS(texts, name + "0");
        const QByteArray bytes = svgOf(block(1, 2, name), size, {});
        QCOMPARE(bytes.count("textLength="), bytes.count("<text "));
        VERIFY_CONTAINS(plainTooltip({name}), "&lt;b&gt;店&amp;");
    }

    void exportGoesByTheEnding()
    {
        const Scratch scratch;
        for (const char* name : {"a.PNG", "a.pdf"})
            exportFigure(*threePoints(), size, {.theme = &Theme::dark()}, scratch.path(name));
        const QImage image(scratch.path("a.PNG").c_str());
        QCOMPARE(image.size(), size);
        QCOMPARE(image.pixelColor(0, 0), Theme::dark().surface);
        QVERIFY(readFile(scratch.path("a.pdf")).starts_with("%PDF"));
        VERIFY_CONTAINS(inputErrorOf([&] { exportFigure(*threePoints(), size, {}, scratch.path("a.gif")); }),
                        ".svg");
        QCOMPARE(scratch.fileNames(), (QStringList{"a.PNG", "a.pdf"}));
    }
};

const Suite<FiguresTest> suite;

} // namespace figures_test

#include "FiguresTest.moc"
