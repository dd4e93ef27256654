#include "app/window/StatusBar.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"

#include <QAction>
#include <QProgressBar>
#include <QPushButton>

namespace lockstep {

StatusBar::StatusBar(Document& document, QAction& stop)
{
    QLabel* stage = makeLabel();
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Progress"));
    progress->setTextVisible(false);
    progress->setFixedSize(160, 6);
    auto* button = new QPushButton(tr("Stop"));
    button->setProperty("look", "choice");
    connect(button, &QPushButton::clicked, &stop, &QAction::trigger);

    auto* working = new QWidget;
    QHBoxLayout* row = makeRow(working, 0, 10);
    row->addStretch();
    for (QWidget* part : std::initializer_list<QWidget*>{stage, progress, button})
        row->addWidget(part);
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    setFixedHeight(30);
    QLabel* device = makeLabel(qt(document.deviceInWords()), "faint");
    addWidget(device);
    connect(&document, &Document::deviceChanged, device,
            [&document, device] { device->setText(qt(document.deviceInWords())); });
    connect(&document, &Document::replaced, this, &QStatusBar::clearMessage);
    addPermanentWidget(working);
    working->hide();

    connect(&document.work(), &WorkerQueue::busyChanged, working, [=](bool isBusy) {
        stage->clear();
        progress->reset();
        working->setVisible(isBusy);
    });
    connect(&document.work(), &WorkerQueue::progressed, working,
            [=](const QString& name, int percent, const QString& left) {
                stage->setText(left.isEmpty() ? name : name + ", " + left);
                progress->setValue(percent);
            });
}

} // namespace lockstep
