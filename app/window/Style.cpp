#include "app/window/Style.h"

#include "app/window/Preferences.h"
#include "views/Theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyle>
#include <QStyleHints>

namespace lockstep {
namespace {

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.surface, theme.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.ordinary);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::PlaceholderText, theme.faintText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::Accent, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.surface);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/theme.qss");
    if (!file.open(QIODevice::ReadOnly))
        throw std::logic_error("The style sheet is not linked in.");
    QString sheet = QString::fromUtf8(file.readAll());
    for (const auto& [name, colour] : {std::pair{"@window", theme.window},
                                       {"@surface", theme.surface},
                                       {"@border", theme.border},
                                       {"@grid", theme.grid},
                                       {"@text", theme.text},
                                       {"@faint", theme.faintText},
                                       {"@accent", theme.accent},
                                       {"@wash", theme.accentWash},
                                       {"@notice", theme.notice},
                                       {"@ordinary", theme.ordinary}})
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

void applyPreferredTheme()
{
    const bool isDark = preferredTheme() == "desktop"
                            ? QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark
                            : preferredTheme() == "dark";
    const Theme& theme = isDark ? Theme::dark() : Theme::light();
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    QApplication::setFont(Theme::font());
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

} // namespace lockstep
