#include "app/window/Preferences.h"

#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QSettings>
#include <QStyleHints>

namespace lockstep {

QStringList recentProjects()
{
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void addRecentProject(const QString& path)
{
    constexpr int most = 5;
    QStringList paths = recentProjects();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recent", paths.mid(0, most));
}

bool prefersDarkTheme()
{
    return QSettings()
        .value("dark", QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark)
        .toBool();
}

void setPrefersDarkTheme(bool dark)
{
    QSettings().setValue("dark", dark);
}

QString analystName()
{
    const QString given = QSettings().value("analyst").toString();
    return given.isEmpty() ? qEnvironmentVariable("USER", QDir::home().dirName()) : given;
}

void setAnalystName(const QString& name)
{
    QSettings().setValue("analyst", name.trimmed());
}

QByteArray savedWindowGeometry()
{
    return QSettings().value("geometry").toByteArray();
}

void saveWindowGeometry(const QByteArray& geometry)
{
    QSettings().setValue("geometry", geometry);
}

} // namespace lockstep
