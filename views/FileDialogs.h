#pragma once

// These dialogs ask where to save a file, and tell the user whether that worked.

#include <QStringList>

#include <filesystem>
#include <functional>
#include <optional>

class QWidget;

namespace lockstep {

/// Asks where a file should go, offering these endings.
std::optional<std::filesystem::path> askWhereToSave(QWidget* parent, const QString& title,
                                                    const QString& suggestedName, const QStringList& endings);

/// Says so in the status bar of the widget's window.
void announceWritten(QWidget* parent, const std::filesystem::path& path);

/// Throws if a file must not be replaced. It also gets the path of the window's own file.
using SaveGuard = void (*)(const std::filesystem::path& file, const std::filesystem::path& own);
void setSaveGuard(SaveGuard guard);

/// Asks where a file should go, then the guard, and calls `write`. An exception from that is shown.
void saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QStringList& endings,
            const std::function<void(const std::filesystem::path&)>& write);

/// Shows the message as plain text, without waiting for the user.
void showError(QWidget* parent, const QString& heading, const QString& message);

} // namespace lockstep
