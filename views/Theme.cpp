#include "views/Theme.h"

#include <QGuiApplication>
#include <QPalette>

#include <cmath>

namespace lockstep {
namespace {

QColor mix(const QColor& from, const QColor& to, float share)
{
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                            std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

} // namespace

const Theme& Theme::light()
{
    static const Theme theme{
        .isDark = false,
        .window = 0xf2f4f7,
        .surface = 0xffffff,
        .border = 0xd9dee6,
        .grid = 0xeceff3,
        .text = 0x1b2330,
        .faintText = 0x5f6b7c,
        .accent = 0x1f66e0,
        .accentWash = 0xe3edfd,
        .notice = 0xfdf5dc,
        .ordinary = 0xb4bdca,
        .flagged = 0xd1480f,
        .stars = {0x7b2d8e, 0xb98acb, 0x9aa3b0, 0x74c2b0, 0x0b7a68},
        .categories = {0xd55e00, 0x009e73, 0x882255, 0xe69f00, 0x6b4423, 0xcc79a7, 0x332288, 0x8a8a1e}};
    return theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{
        .isDark = true,
        .window = 0x12161d,
        .surface = 0x1b212b,
        .border = 0x323b49,
        .grid = 0x262e3a,
        .text = 0xe6eaf0,
        .faintText = 0x9aa6b6,
        .accent = 0x6ea8ff,
        .accentWash = 0x223552,
        .notice = 0x38331f,
        .ordinary = 0x525e70,
        .flagged = 0xff8347,
        .stars = {0xd98cf0, 0x93659f, 0x7c8694, 0x3c8c7c, 0x4fd8bd},
        .categories = {0xff8347, 0x2cc79a, 0xd6568f, 0xf2b93b, 0xf1ead8, 0xf0b0d4, 0x9484f0, 0xb9b945}};
    return theme;
}

const Theme& Theme::current()
{
    return QGuiApplication::palette().color(QPalette::Window) == dark().window ? dark() : light();
}

QFont Theme::font(int pixels, bool bold)
{
    QFont font(QStringList{"Ubuntu", "Noto Sans", "DejaVu Sans"});
    font.setPixelSize(pixels);
    font.setFeature("liga", 0); // or an id such as "office" is copied from a PDF with one sign for "ffi"
    font.setWeight(bold ? QFont::Medium : QFont::Normal);
    font.setHintingPreference(QFont::PreferVerticalHinting); // widths are then the same at every scale
    return font;
}

QColor Theme::colour(Ink ink) const
{
    const int level = static_cast<int>(ink.level);
    switch (ink.role) {
    case Ink::Faint:
        return faintText;
    case Ink::Ordinary:
        break;
    case Ink::Flagged:
        return flagged;
    case Ink::Target:
        return stars.front();
    case Ink::Honest:
        return stars.back();
    case Ink::Undecided:
        return isDark ? QColor(0xf2b93b) : QColor(0x9a6700);
    case Ink::Category:
        return categories[level % categoryCount];
    case Ink::Stars:
        return stars[level == 0 ? 2 : level - 1];
    case Ink::Score: {
        // Warmth starts late, so that the many middling scores do not look like flags.
        const QColor amber(0xeeb04a);
        return ink.level < 0.5F ? mix(ordinary, amber, std::pow(2 * ink.level, 4.0F))
                                : mix(amber, flagged, std::sqrt(2 * ink.level - 1));
    }
    }
    return ordinary;
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace lockstep
