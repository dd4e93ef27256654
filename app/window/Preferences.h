#pragma once

// What the window remembers of its user, whatever the project.

#include <QStringList>

#include <map>

namespace lockstep {

/// Those that still exist, newest first.
QStringList recentProjects();
void addRecentProject(const QString& path);
void clearRecentProjects();

/// "desktop", "light" or "dark".
std::string preferredTheme();
void setPreferredTheme(const std::string& theme);

/// As --device takes it.
std::string preferredDevice();
void setPreferredDevice(const std::string& device);

/// 0 means one per core.
int preferredThreads();
void setPreferredThreads(int count);

/// What decisions are signed with: the name that the user gave or, without one, their login.
QString analystName();
void setAnalystName(const QString& name);

/// How the last log with this header was read, or nothing.
std::map<std::string, std::string> rememberedImport(const std::vector<std::string>& header);
void rememberImport(const std::vector<std::string>& header,
                    const std::map<std::string, std::string>& settings);

QByteArray savedWindowGeometry();
void saveWindowGeometry(const QByteArray& geometry);

} // namespace lockstep
