#pragma once

#include "app/cli/CommandLine.h"
#include "core/base/Text.h"
#include "tests/support/Support.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

namespace lockstep {

struct Result {
    int status = 0;
    QString out;
    QString messages;

    QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

inline Result run(const QString& line)
{
    std::ostringstream out;
    std::ostringstream messages;
    Console console(out, messages);
    const int status = runCommandLine(split(line.toStdString(), ' '), console);
    return {status, QString::fromStdString(out.str()), QString::fromStdString(messages.str())};
}

inline QString textOf(const char* file)
{
    return QString::fromStdString(readFile(file));
}

/// The distinct values in a column of a CSV file, in the order in which they come.
inline QStringList valuesIn(const char* file, const QString& column)
{
    const QStringList lines = textOf(file).remove('"').remove('\r').split('\n', Qt::SkipEmptyParts);
    const qsizetype place = lines.value(0).split(',').indexOf(column);
    QStringList values;
    for (const QString& line : lines.mid(1))
        values.append(line.split(',').value(place));
    values.removeDuplicates();
    return values;
}

} // namespace lockstep
