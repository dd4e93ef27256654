#include "app/window/Preferences.h"

#include "core/base/Text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace lockstep {
namespace {

QString keyOfImport(const std::vector<std::string>& header)
{
    return "imports/" + QCryptographicHash::hash(join(header, "\n"), QCryptographicHash::Sha1).toHex();
}

} // namespace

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

void clearRecentProjects()
{
    QSettings().remove("recent");
}

std::string preferredTheme()
{
    return QSettings().value("theme", "desktop").toString().toStdString();
}

void setPreferredTheme(const std::string& theme)
{
    QSettings().setValue("theme", QString::fromStdString(theme));
}

std::string preferredDevice()
{
    return QSettings().value("device", "auto").toString().toStdString();
}

void setPreferredDevice(const std::string& device)
{
    QSettings().setValue("device", QString::fromStdString(device));
}

int preferredThreads()
{
    return std::max(QSettings().value("threads").toInt(), 0);
}

void setPreferredThreads(int count)
{
    QSettings().setValue("threads", count);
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

std::map<std::string, std::string> rememberedImport(const std::vector<std::string>& header)
{
    std::map<std::string, std::string> settings;
    const QVariantMap saved = QSettings().value(keyOfImport(header)).toMap();
    for (const auto& [name, value] : saved.asKeyValueRange())
        settings[name.toStdString()] = value.toString().toStdString();
    return settings;
}

void rememberImport(const std::vector<std::string>& header,
                    const std::map<std::string, std::string>& settings)
{
    QVariantMap saved;
    for (const auto& [name, value] : settings)
        saved[QString::fromStdString(name)] = QString::fromStdString(value);
    QSettings().setValue(keyOfImport(header), saved);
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
