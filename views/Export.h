#pragma once

// These functions draw a figure off screen, and write it as PNG, SVG or PDF.

#include "views/Figure.h"

#include <QImage>

#include <filesystem>
#include <functional>

class QPageSize;
class QPdfWriter;

namespace lockstep {

/// How a figure is shown, apart from its size.
struct Presentation {
    const Theme* theme = &Theme::light();
    Zoom zoom;
    std::vector<int> selection;
    double pixelRatio = 1; ///< image pixels per logical pixel
    Restyling restyling;
};

/// With its selection.
void paintFigure(QPainter& painter, const Figure& figure, QSize size, const Presentation& presentation);
QByteArray svgOf(const Figure& figure, QSize size, const Presentation& presentation);
/// Throws Error if there is not the memory for it.
QImage blankImage(QSize size, double pixelRatio, const Theme& theme);
QImage renderFigure(const Figure& figure, QSize size, const Presentation& presentation = {});

/// Writes PNG, SVG or PDF, by the file's ending. Throws InputError, and then leaves the file as it was.
void exportFigure(const Figure& figure, QSize size, const Presentation& presentation,
                  const std::filesystem::path& path);

/// Writes a PNG. Throws InputError, and then leaves the file as it was.
void exportImage(const QImage& image, const std::filesystem::path& path);

/// Pages without margins, measured in logical pixels.
void preparePdf(QPdfWriter& pdf, const QPageSize& page, const QString& title);
/// Writes a file whole or not at all. Throws InputError.
void writeWhole(const std::filesystem::path& path, const std::function<void(QIODevice&)>& write);

} // namespace lockstep
