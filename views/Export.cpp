#include "views/Export.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QBuffer>

#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QXmlStreamReader>
#include <ostream>

namespace lockstep {
namespace {

constexpr int pixelsPerInch = 96;

/// Qt names one font. A reader without it would get a serif, and labels that run into each other.
QByteArray fittedToAnyFont(const QByteArray& svg)
{
    QByteArray fitted;
    QXmlStreamWriter writer(&fitted);
    QXmlStreamReader reader(svg);
    reader.setNamespaceProcessing(false);
    while (!reader.atEnd()) {
        if (reader.readNext() != QXmlStreamReader::StartElement || reader.name() != u"text") {
            writer.writeCurrentToken(reader);
            continue;
        }
        const QXmlStreamAttributes attributes = reader.attributes();
        const QString text = reader.readElementText();
        const QFontMetricsF metrics(Theme::font(qRound(attributes.value("font-size").toDouble()),
                                                attributes.value("font-weight").toInt() > QFont::Normal));
        writer.writeStartElement("text");
        for (const QXmlStreamAttribute& attribute : attributes)
            writer.writeAttribute(attribute.qualifiedName(),
                                  attribute.value() +
                                      (attribute.name() == u"font-family" ? ", sans-serif" : ""));
        writer.writeAttribute("textLength", QString::number(metrics.horizontalAdvance(text), 'f', 1));
        writer.writeAttribute("lengthAdjust", "spacingAndGlyphs");
        writer.writeCharacters(text);
        writer.writeEndElement();
    }
    if (reader.hasError())
        throw Error("The figure could not be written as SVG: " + reader.errorString().toStdString());
    return fitted;
}

} // namespace

// Qt's vector writers do not report a full disk, so they write to memory first.
void writeWhole(const std::filesystem::path& path, const std::function<void(QIODevice&)>& write)
{
    PendingFile pending(path);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    pending.write([&](std::ostream& out) { out.write(buffer.data().constData(), buffer.size()); });
    pending.commit();
}

void preparePdf(QPdfWriter& pdf, const QPageSize& page, const QString& title)
{
    pdf.setResolution(pixelsPerInch);
    pdf.setPageSize(page);
    pdf.setPageMargins({});
    pdf.setTitle(title);
    pdf.setCreator("Lockstep");
}

void paintFigure(QPainter& painter, const Figure& figure, QSize size, const Presentation& presentation)
{
    const int fontSize = presentation.restyling.fontSize;
    const double scale = fontSize > 0 ? 1.0 * fontSize / Theme::smallText : 1;
    size = {qCeil(size.width() / scale), qCeil(size.height() / scale)};
    painter.save();
    painter.scale(scale, scale);
    const auto layout =
        figure.paint(painter, *presentation.theme, size, presentation.zoom, presentation.restyling);
    paintHighlight(painter, *presentation.theme, size, *layout, presentation.selection,
                   Layout::Emphasis::Selected);
    painter.restore();
}

QByteArray svgOf(const Figure& figure, QSize size, const Presentation& presentation)
{
    QBuffer buffer;
    QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11); // SVG Tiny cannot clip
    svg.setOutputDevice(&buffer);
    svg.setResolution(pixelsPerInch);
    svg.setSize(size);
    svg.setViewBox(QRect(QPoint(), size));
    svg.setTitle(presentation.restyling.title.value_or(figure.caption().title));
    svg.setDescription(figure.caption().subtitle);
    QPainter painter(&svg);
    paintFigure(painter, figure, size, presentation);
    painter.end();
    return fittedToAnyFont(buffer.buffer());
}

QImage blankImage(QSize size, double pixelRatio, const Theme& theme)
{
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    if (image.isNull())
        throw Error("There is not enough memory for so large a picture. Choose a smaller size.");
    image.setDevicePixelRatio(pixelRatio);
    image.fill(theme.surface);
    return image;
}

QImage renderFigure(const Figure& figure, QSize size, const Presentation& presentation)
{
    QImage image = blankImage(size, presentation.pixelRatio, *presentation.theme);
    QPainter painter(&image);
    paintFigure(painter, figure, size, presentation);
    painter.end();
    return image;
}

void exportImage(const QImage& image, const std::filesystem::path& path)
{
    if (lowerCase(path.extension().string()) != ".png")
        throw InputError("This picture can only be a PNG. Let the name " + path.string() + " end in .png.");
    writeWhole(path, [&](QIODevice& out) {
        if (!image.save(&out, "PNG"))
            throw Error("The picture could not be encoded. Choose a smaller size.");
    });
}

void exportFigure(const Figure& figure, QSize size, const Presentation& presentation,
                  const std::filesystem::path& path)
{
    const std::string ending = lowerCase(path.extension().string());
    if (ending == ".png") {
        exportImage(renderFigure(figure, size, presentation), path);
    } else if (ending == ".svg") {
        writeWhole(path, [&](QIODevice& out) { out.write(svgOf(figure, size, presentation)); });
    } else if (ending == ".pdf") {
        writeWhole(path, [&](QIODevice& out) {
            QPdfWriter pdf(&out);
            preparePdf(pdf,
                       QPageSize(size.toSizeF() / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
                       presentation.restyling.title.value_or(figure.caption().title));
            QPainter painter(&pdf);
            paintFigure(painter, figure, size, presentation);
        });
    } else {
        throw InputError("Cannot tell what to write to " + path.string() +
                         ". Let its name end in .png, .svg or .pdf.");
    }
}

} // namespace lockstep
