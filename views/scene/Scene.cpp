#include "views/scene/Scene.h"

#include "views/scene/PainterDevice.h"
#include "views/scene/VtkStyle.h"

#include <QFontMetricsF>
#include <QImage>
#include <vtkBrush.h>
#include <vtkContext2D.h>
#include <vtkContextItem.h>
#include <vtkContextScene.h>
#include <vtkImageData.h>
#include <vtkMarkerUtilities.h>
#include <vtkPen.h>
#include <vtkRect.h>
#include <vtkSmartPointer.h>
#include <vtkTextProperty.h>

namespace lockstep {
namespace {

class Sketch final : public vtkContextItem {
public:
    explicit Sketch(std::function<void(vtkContext2D&)> draw) : m_draw(std::move(draw))
    {
        InitializeObjectBase();
    }

    bool Paint(vtkContext2D* context) override
    {
        m_draw(*context);
        return true;
    }

private:
    std::function<void(vtkContext2D&)> m_draw;
};

float single(double value)
{
    return static_cast<float>(value);
}

} // namespace

void setPen(vtkPen& pen, const QColor& colour, double width, bool dashed)
{
    pen.SetColorF(colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF());
    pen.SetWidth(single(width));
    pen.SetLineType(dashed ? vtkPen::DASH_LINE : vtkPen::SOLID_LINE);
}

void setBrush(vtkBrush& brush, const QColor& colour)
{
    brush.SetColorF(colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF());
}

void setFont(vtkTextProperty& property, const TextStyle& style)
{
    property.SetColor(style.colour.redF(), style.colour.greenF(), style.colour.blueF());
    property.SetFontSize(style.pixels);
    property.SetBold(static_cast<vtkTypeBool>(style.bold));
}

vtkSmartPointer<vtkImageData> asVtkImage(const QImage& image)
{
    const QImage upwards = image.convertToFormat(QImage::Format_RGBA8888).flipped();
    const auto converted = vtkSmartPointer<vtkImageData>::New();
    converted->SetDimensions(image.width(), image.height(), 1);
    converted->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
    std::copy_n(upwards.constBits(), upwards.sizeInBytes(),
                static_cast<uchar*>(converted->GetScalarPointer()));
    return converted;
}

double TextStyle::width(const QString& text) const
{
    return QFontMetricsF(Theme::font(pixels, bold)).horizontalAdvance(text);
}

QString TextStyle::fitted(const QString& text, double width, Qt::TextElideMode mode) const
{
    return QFontMetricsF(Theme::font(pixels, bold)).elidedText(text.simplified(), mode, width);
}

QStringList TextStyle::wrapped(const QString& text, double width) const
{
    QStringList lines;
    for (const QString& word : text.simplified().split(' ', Qt::SkipEmptyParts)) {
        if (!lines.empty() && this->width(lines.back() + ' ' + word) <= width)
            lines.back() += ' ' + word;
        else
            lines.append(fitted(word, width));
    }
    return lines;
}

Canvas::Canvas(vtkContext2D& context, const Theme& theme, QSize size)
    : m_context(context), m_theme(theme), m_height(size.height())
{
}

void Canvas::text(QPointF anchor, const QString& text, const TextStyle& style)
{
    vtkTextProperty& property = *m_context.GetTextProp();
    setFont(property, style);
    property.SetJustification(style.alignment == Qt::AlignLeft    ? VTK_TEXT_LEFT
                              : style.alignment == Qt::AlignRight ? VTK_TEXT_RIGHT
                                                                  : VTK_TEXT_CENTERED);
    property.SetVerticalJustificationToCentered();
    property.SetOrientation(style.upwards ? 90 : 0);
    m_context.DrawString(single(anchor.x()), up(anchor.y()), qUtf8Printable(text));
}

void Canvas::line(const QPolygonF& points, const QColor& colour, double width, bool dashed)
{
    std::vector<float> coordinates;
    for (const QPointF& point : points)
        coordinates.insert(coordinates.end(), {single(point.x()), up(point.y())});
    setPen(*m_context.GetPen(), colour, width, dashed);
    m_context.DrawPoly(coordinates.data(), static_cast<int>(points.size()));
}

void Canvas::box(const QRectF& box, const QColor& colour)
{
    setBrush(*m_context.GetBrush(), colour);
    m_context.GetPen()->SetLineType(vtkPen::NO_PEN);
    m_context.DrawRect(single(box.left()), up(box.bottom()), single(box.width()), single(box.height()));
}

void Canvas::dot(QPointF centre, double radius, const QColor& colour)
{
    setBrush(*m_context.GetBrush(), colour);
    m_context.DrawWedge(single(centre.x()), up(centre.y()), single(radius), 0, 0, 360);
}

void Canvas::dots(const QPolygonF& centres, std::span<const QRgb> colours, double radius)
{
    std::vector<float> coordinates;
    std::vector<unsigned char> channels;
    for (const QPointF& centre : centres)
        coordinates.insert(coordinates.end(), {single(centre.x()), up(centre.y())});
    for (const QRgb colour : colours)
        for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour)})
            channels.push_back(static_cast<unsigned char>(channel));
    m_context.GetPen()->SetWidth(single(2 * radius));
    m_context.DrawMarkers(vtkMarkerUtilities::CIRCLE, false, coordinates.data(),
                          static_cast<int>(centres.size()), channels.data(), 4);
}

void Canvas::image(const QRectF& box, const QImage& image)
{
    m_context.DrawImage(
        vtkRectf(single(box.left()), up(box.bottom()), single(box.width()), single(box.height())),
        asVtkImage(image));
}

void Canvas::circle(QPointF centre, double radius, const QColor& colour, double width)
{
    setBrush(*m_context.GetBrush(), Qt::transparent);
    setPen(*m_context.GetPen(), colour, width);
    m_context.DrawEllipse(single(centre.x()), up(centre.y()), single(radius), single(radius));
}

void Canvas::tag(QPointF centre, const QString& text, const QRectF& within)
{
    const TextStyle style{.colour = m_theme.surface, .alignment = Qt::AlignHCenter, .bold = true};
    const QString shown = style.fitted(text, std::min(220.0, within.width() - 12), Qt::ElideMiddle);
    QRectF plate(0, 0, style.width(shown) + 10, 17);
    plate.moveCenter(centre);
    plate.moveLeft(std::max(within.left(), std::min(plate.left(), within.right() - plate.width())));
    plate.moveTop(std::max(within.top(), std::min(plate.top(), within.bottom() - plate.height())));
    box(plate, m_theme.accent);
    this->text(plate.center(), shown, style);
}

struct Scene::Items {
    vtkNew<vtkContextScene> scene;
};

Scene::Scene(const Theme& theme, QSize size)
    : m_theme(theme), m_size(size), m_items(std::make_unique<Items>())
{
}

Scene::~Scene() = default;

void Scene::add(vtkAbstractContextItem* item)
{
    m_items->scene->AddItem(item);
}

void Scene::sketch(std::function<void(Canvas&)> draw)
{
    add(vtk::TakeSmartPointer(new Sketch([this, draw = std::move(draw)](vtkContext2D& context) {
        Canvas canvas(context, m_theme, m_size);
        draw(canvas);
    })));
}

void Scene::paint(QPainter& painter)
{
    paintScene(*m_items->scene, painter, m_size);
}

} // namespace lockstep
