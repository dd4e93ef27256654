#include "app/window/help/AboutDialog.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "core/base/Memory.h"
#include "core/devices/Devices.h"
#include "gpu/Cuda.h"

#include <QApplication>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace lockstep {
namespace {

/// In English, for whoever mends the fault. It names no person, file or project.
QString diagnostics(const QScreen& screen)
{
    const CudaProbe cuda = probeCuda();
    return QStringList{
        "Lockstep " + QApplication::applicationVersion(),
        QString("System: %1, %2 %3, %4")
            .arg(QSysInfo::prettyProductName(), QSysInfo::kernelType(), QSysInfo::kernelVersion(),
                 QSysInfo::currentCpuArchitecture()),
        QString("Qt %1 on %2; screen %3 × %4 at %5×; locale %6")
            .arg(qVersion(), QApplication::platformName())
            .arg(screen.size().width())
            .arg(screen.size().height())
            .arg(screen.devicePixelRatio())
            .arg(QLocale().name()),
        qt(Devices::describe("cpu")) +
            QString("; %1 GB of memory at hand").arg(static_cast<double>(memoryAtHand()) / 1e9, 0, 'f', 1),
        "GPU: " + qt(cuda.isUsable() ? cuda.card : cuda.obstacle)}
        .join('\n');
}

} // namespace

AboutDialog::AboutDialog(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("About"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* facts = new QPlainTextEdit(diagnostics(*screen()));
    facts->setAccessibleName(tr("Diagnostics"));
    facts->setReadOnly(true);
    facts->setTabChangesFocus(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton(tr("&Copy Diagnostics"), QDialogButtonBox::ActionRole);
    connect(copy, &QPushButton::clicked, this,
            [facts] { QApplication::clipboard()->setText(facts->toPlainText()); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* column = makeColumn(this, 20, 12);
    column->addWidget(makeBanner());
    column->addWidget(
        makeParagraph(tr("Lockstep makes no network connection. Your data stays on this computer.")));
    column->addWidget(makeParagraph(
        tr("It is free software under the MIT licence. It uses Qt under the LGPL 3, and VTK, Arrow and other "
           "libraries, whose licences are installed with it."),
        "faint"));
    column->addWidget(facts, 1);
    column->addWidget(buttons);
    resize(560, 380);
}

} // namespace lockstep
