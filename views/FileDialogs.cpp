#include "views/FileDialogs.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStatusBar>

namespace lockstep {
namespace {

SaveGuard& saveGuard()
{
    static SaveGuard guard = nullptr;
    return guard;
}

} // namespace

void setSaveGuard(SaveGuard guard)
{
    saveGuard() = guard;
}

std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& suggestedName, const QStringList& endings)
{
    static const QRegularExpression notAWord("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    QStringList filters;
    for (const QString& ending : endings)
        filters.append(ending.toUpper() + " (*." + ending + ")");
    QFileDialog dialog(parent, title, QFileInfo(parent->window()->windowFilePath()).path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(endings.front());
    dialog.selectFile(suggestedName.toLower().split(notAWord, Qt::SkipEmptyParts).join('-'));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(endings.value(filters.indexOf(filter)));
    });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return QFileInfo(dialog.selectedFiles().front()).filesystemFilePath();
}

void announceWritten(QWidget* parent, const std::filesystem::path& path)
{
    if (const auto* window = qobject_cast<QMainWindow*>(parent->window()))
        window->statusBar()->showMessage(QObject::tr("Wrote %1").arg(QString::fromStdString(path.string())),
                                         6000);
}

void saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QStringList& endings,
            const std::function<void(const std::filesystem::path&)>& write)
{
    try {
        if (const auto path = askWhereToSave(parent, title, suggestedName, endings)) {
            if (saveGuard() != nullptr)
                saveGuard()(*path, QFileInfo(parent->window()->windowFilePath()).filesystemFilePath());
            write(*path);
            announceWritten(parent, *path);
        }
    } catch (const std::exception& error) {
        showError(parent, QObject::tr("Nothing was written"), error.what());
    }
}

void showError(QWidget* parent, const QString& heading, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, heading, {}, QMessageBox::Ok, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->open();
}

} // namespace lockstep
