#pragma once

// These helpers convert between the standard library's strings and paths and Qt's strings.

#include "core/base/Text.h"

#include <QString>

#include <filesystem>

namespace lockstep {

inline QString qt(const std::string& text)
{
    return QString::fromStdString(text);
}

/// A user's text, without the control characters that would break a line or an SVG file.
inline QString usersText(const std::string& text)
{
    return qt(printable(text));
}

inline std::filesystem::path pathOf(const QString& text)
{
    return text.toStdString();
}

} // namespace lockstep
