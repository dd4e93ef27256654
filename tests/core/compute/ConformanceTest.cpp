#include "core/compute/conformance/Conformance.h"
#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/compute/conformance/FirstUse.h"
#include "core/compute/cpu/CpuBackend.h"
#include "tests/support/Suite.h"
#include "tests/support/Support.h"

#include <bit>
#include <cstring>

namespace conformance_test {

using namespace lockstep;

namespace {

using Spoil = double (*)(double);

/// Computes rightly, then spoils the last four bytes of every download: a float, or a double's upper half.
class SpoiltBackend : public CpuBackend {
public:
    explicit SpoiltBackend(Spoil spoil) : m_spoil(spoil) {}

protected:
    void copyBytes(const void* from, void* to, std::size_t bytes, Route route) override
    {
        CpuBackend::copyBytes(from, to, bytes, route);
        if (bytes == 0 || route != Route::Download)
            return;
        std::byte* place = static_cast<std::byte*>(to) + bytes - sizeof(float);
        float last = 0;
        std::memcpy(&last, place, sizeof(float));
        last = static_cast<float>(m_spoil(last));
        std::memcpy(place, &last, sizeof(float));
    }

private:
    Spoil m_spoil;
};

/// Has two faults of the kind that a kernel's author makes, each in one operation.
class CarelessBackend : public CpuBackend {
public:
    void stepAdamW(const DeviceMatrix& gradient, AdamStep step, AdamState& state,
                   DeviceMatrix& weights) override
    {
        step.learningRate *= 1.002F;
        CpuBackend::stepAdamW(gradient, step, state, weights);
    }
    void addLabels(const DeviceMatrix& factor, const CpTarget& target, RowSystems& systems) override
    {
        systems.first = 0;
        CpuBackend::addLabels(factor, target, systems);
    }
};

QStringList operationsThat(bool passed, const std::vector<ConformanceRow>& rows)
{
    QStringList names;
    for (const ConformanceRow& row : rows)
        if (row.passed() == passed)
            names.append(QString::fromStdString(row.operation));
    return names;
}

std::vector<ConformanceRow> rowsOnThreads(int threads)
{
    setThreadCount(threads);
    CpuBackend backend;
    return checkConformance(backend);
}

} // namespace

class ConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void aDeviceIsCheckedOnceForEachDriverAndBuild()
    {
        const Scratch scratch;
        CpuBackend sound;
        CarelessBackend careless;
        requireConformance(sound, "driver 1", scratch.path("checked"));
        requireConformance(careless, "driver 1", scratch.path("checked"));
        QVERIFY_THROWS_EXCEPTION(DeviceError,
                                 requireConformance(careless, "driver 2", scratch.path("checked")));
        QVERIFY_THROWS_EXCEPTION(DeviceError, requireConformance(sound, "driver 2", scratch.path("checked")));
    }

    void initTestCase()
    {
        m_oneThread = rowsOnThreads(1);
        m_twoThreads = rowsOnThreads(2);
    }

    void cpuConforms_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(m_twoThreads); ++index)
            QTest::newRow(m_twoThreads[index].operation.c_str()) << index;
    }

    void cpuConforms()
    {
        QFETCH(const int, index);
        const ConformanceRow& row = m_twoThreads[index];
        QVERIFY2(row.passed(), qPrintable(QString("error %1 above %2").arg(row.error).arg(row.tolerance)));
        QCOMPARE(row.fingerprint, m_oneThread[index].fingerprint);
    }

    /// The suite's own matrices are small, for the sake of the self-test.
    void aProductTooLargeForTheCacheIsRight()
    {
        constexpr int rows = 180'000;
        CpuBackend backend;
        SparseMatrix shifts;
        for (int row = 0; row < rows; ++row) {
            shifts.columns.insert(shifts.columns.end(), {row, (row + 1) % rows});
            shifts.values.insert(shifts.values.end(), {2, -1});
            shifts.offsets.push_back(2 * row + 2);
        }
        for (const int width : {7, 48}) {
            Matrix dense(rows, width);
            for (std::size_t place = 0; place < dense.values.size(); ++place)
                dense.values[place] = static_cast<float>(place % 1009);
            Matrix expected(rows, width);
            for (int row = 0; row < rows; ++row)
                for (int column = 0; column < width; ++column)
                    expected(row, column) = 2 * dense(row, column) - dense((row + 1) % rows, column);
            DeviceMatrix product = backend.zeros(rows, width);
            backend.multiplySparse(backend.upload(shifts), backend.upload(dense), product);
            QVERIFY(backend.download(product) == expected);
        }
    }

    void oneWrongEntryFailsEveryRow()
    {
        SpoiltBackend backend([](double value) { return value + std::abs(value) + 1; });
        QCOMPARE(operationsThat(true, checkConformance(backend)).join(' '), "");
    }

    void oneNanFailsEveryRow()
    {
        SpoiltBackend backend(
            [](double) -> double { return std::bit_cast<float>(0x7FFF'FFFF); }); // NaN in either case
        QCOMPARE(operationsThat(true, checkConformance(backend)).join(' '), "");
    }

    void aFaultFailsOnlyItsOwnRow()
    {
        CarelessBackend backend;
        const std::vector<ConformanceRow> rows = checkConformance(backend);
        QCOMPARE(operationsThat(false, rows).join(' '), "stepAdamW addLabels");
        for (std::size_t index = 0; index < rows.size(); ++index)
            QCOMPARE(rows[index].fingerprint == m_oneThread[index].fingerprint, rows[index].passed());
    }

    void aMinibatchTakesOneCellFromEachStretch()
    {
        constexpr int count = 2'000'000'000; // so many that draw × count overflows an int
        constexpr int stretch = count / 1000;
        const Minibatch batch{1000, RandomKey(1)};
        double meanOffset = 0;
        for (int draw = 0; draw < batch.taken(count); ++draw) {
            const int place = batch.place(4, count, draw);
            QCOMPARE(place / stretch, draw);
            meanOffset += 1.0 * (place % stretch) / stretch / batch.size;
        }
        QCOMPARE_LT(std::abs(meanOffset - 0.5), 0.03);
        QCOMPARE_NE(batch.place(4, count, 0), batch.place(5, count, 0));
        QCOMPARE(batch.taken(7), 7);
        QCOMPARE(batch.place(4, 7, 6), 6);
    }

private:
    std::vector<ConformanceRow> m_oneThread;
    std::vector<ConformanceRow> m_twoThreads;
};

const Suite<ConformanceTest> suite;

} // namespace conformance_test

#include "ConformanceTest.moc"
