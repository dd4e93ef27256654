#pragma once

// What the window remembers of its user, whatever the project.

#include <QStringList>

namespace lockstep {

/// Those that still exist, newest first.
QStringList recentProjects();
void addRecentProject(const QString& path);

/// The user's choice or, without one, the desktop's.
bool prefersDarkTheme();
void setPrefersDarkTheme(bool dark);

/// What decisions are signed with: the name that the user gave or, without one, their login.
QString analystName();
void setAnalystName(const QString& name);

QByteArray savedWindowGeometry();
void saveWindowGeometry(const QByteArray& geometry);

} // namespace lockstep
