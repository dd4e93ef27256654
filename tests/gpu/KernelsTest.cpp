// The CUDA back end's own kernels and launch code, on the host emulator.

#include "core/compute/conformance/Conformance.h"
#include "core/compute/cpu/CpuBackend.h"
#include "gpu/Cuda.h"
#include "tests/support/Suite.h"

#include <CudaEmulator.h>

namespace kernels_test {

using namespace lockstep;

class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { emulator::machine() = {}; }

    void conforms_data()
    {
        CpuBackend cpu;
        QTest::addColumn<QString>("operation");
        for (const ConformanceRow& row : checkConformance(cpu))
            QTest::newRow(row.operation.c_str()) << row.operation.c_str();
    }

    void conforms()
    {
        QFETCH(const QString, operation);
        const ConformanceRow row = checkConformance(*makeCudaBackend(), operation.toStdString()).at(0);
        QCOMPARE_LE(row.error, row.tolerance);
        QCOMPARE(emulator::machine().used, 0U);
    }
};

const Suite<KernelsTest> suite;

} // namespace kernels_test

#include "KernelsTest.moc"
