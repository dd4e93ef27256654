#include "app/window/dialogs/PreferencesDialog.h"

#include "app/common/QtText.h"
#include "app/window/Preferences.h"
#include "app/window/Style.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "views/FileDialogs.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QThread>

namespace lockstep {

PreferencesDialog::PreferencesDialog(Document& document, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Preferences"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* name = new QLineEdit(analystName());
    name->setAccessibleName(tr("Your name"));
    connect(name, &QLineEdit::textEdited, this, setAnalystName);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(tr("Your &name"), name);
    form->addRow(QString(), makeLabel(tr("It signs your verdicts and corrections."), "small"));
    form->addRow(tr("&Theme"), makeThemes());
    for (const auto& [label, field] :
         {std::pair{tr("Train &on"), makeDevices(document)}, {tr("Th&reads"), makeThreads(document)}}) {
        form->addRow(label, field);
        field->setDisabled(document.work().isBusy());
        connect(&document.work(), &WorkerQueue::busyChanged, field, &QWidget::setDisabled);
    }
    form->addRow(QString(), makeLabel(tr("These two can be changed while nothing trains."), "small"));
    form->addRow(buttons);
}

QWidget* PreferencesDialog::makeThemes()
{
    QComboBox* list = makeKeyedList(
        tr("Theme"), {{"desktop", tr("As the desktop")}, {"light", tr("Light")}, {"dark", tr("Dark")}});
    chooseKey(*list, preferredTheme());
    connect(list, &QComboBox::currentIndexChanged, this, [list] {
        setPreferredTheme(chosenKey(*list));
        applyPreferredTheme();
    });
    return list;
}

QWidget* PreferencesDialog::makeDevices(Document& document)
{
    QComboBox* list = makeKeyedList(
        tr("Train on"),
        {{"auto", tr("The GPU if there is one")}, {"cpu", tr("The CPU")}, {"cuda", tr("The GPU only")}});
    chooseKey(*list, document.options().device);
    connect(list, &QComboBox::currentIndexChanged, this, [this, list, &document] {
        try {
            document.setDevice(chosenKey(*list));
            setPreferredDevice(chosenKey(*list));
        } catch (const InputError& error) {
            const QSignalBlocker quiet(list);
            chooseKey(*list, document.options().device);
            showError(this, tr("Train on the GPU"), error.what());
        }
    });
    return list;
}

QWidget* PreferencesDialog::makeThreads(Document& document)
{
    QComboBox* list = makeList(tr("Threads"), {tr("One per core")});
    for (int count = 1; count <= QThread::idealThreadCount(); ++count)
        list->addItem(QString::number(count));
    list->setCurrentIndex(preferredThreads() < list->count() ? preferredThreads() : 0);
    connect(list, &QComboBox::currentIndexChanged, this, [&document](int count) {
        setPreferredThreads(count);
        document.setThreads(count);
    });
    return list;
}

} // namespace lockstep
