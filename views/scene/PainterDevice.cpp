#include "views/scene/PainterDevice.h"

#include "views/Theme.h"

#include <QHash>
#include <QPaintEngine>
#include <QPainter>
#include <vtkBrush.h>
#include <vtkContext2D.h>
#include <vtkContextDevice2D.h>
#include <vtkContextScene.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkPen.h>
#include <vtkSmartPointer.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>

#include <cmath>
#include <stdexcept>

namespace lockstep {
namespace {

QColor toColour(const unsigned char* channels, int count)
{
    return {channels[0], channels[1], channels[2], count > 3 ? channels[3] : 255};
}

QTransform toTransform(vtkMatrix3x3* matrix)
{
    const double* m = matrix->GetData();
    return {m[0], m[3], m[1], m[4], m[2], m[5]};
}

/// Points are moved to the painter's coordinates here, so that a chart's scale does not stretch pens and
/// text.
class PainterDevice final : public vtkContextDevice2D {
public:
    PainterDevice(QPainter& painter, QSize size) : m_painter(painter), m_flip(1, 0, 0, -1, 0, size.height())
    {
        InitializeObjectBase();
        Geometry[0] = size.width();
        Geometry[1] = size.height();
    }

    void DrawPoly(float* points, int count, unsigned char* /*colours*/, int /*channels*/) override
    {
        m_painter.setPen(pen());
        m_painter.drawPolyline(place(points, count));
    }

    void DrawLines(float* points, int count, unsigned char* /*colours*/, int /*channels*/) override
    {
        m_painter.setPen(pen());
        m_painter.drawLines(place(points, count));
    }

    void DrawPoints(float* points, int count, unsigned char* colours, int channels) override
    {
        const double radius = Pen->GetWidth() / 2;
        const bool isRaster = m_painter.paintEngine()->type() == QPaintEngine::Raster;
        QHash<QRgb, QImage> stamps;
        m_painter.setPen(Qt::NoPen);
        for (const QPointF& centre : place(points, count)) {
            const QColor colour = colours != nullptr ? toColour(colours, channels) : pen().color();
            if (colours != nullptr)
                colours += channels;
            if (isRaster) {
                QImage& stamp = stamps[colour.rgba()];
                if (stamp.isNull())
                    stamp = dotImage(radius, colour);
                const double half = stamp.deviceIndependentSize().width() / 2;
                m_painter.drawImage(centre - QPointF(half, half), stamp);
            } else {
                m_painter.setBrush(colour);
                m_painter.drawEllipse(centre, radius, radius);
            }
        }
    }

    using vtkContextDevice2D::DrawMarkers;
    void DrawMarkers(int /*shape*/, bool /*highlight*/, float* points, int count, unsigned char* colours,
                     int channels) override
    {
        DrawPoints(points, count, colours, channels);
    }

    void DrawQuad(float* points, int count) override { fill(place(points, count)); }

    void DrawQuadStrip(float* points, int count) override
    {
        // One outline, since antialiasing leaves seams between quads.
        const QPolygonF strip = place(points, count);
        QPolygonF outline(count);
        for (int i = 0; i < count; ++i)
            outline[i % 2 == 0 ? i / 2 : count - 1 - i / 2] = strip[i];
        fill(outline);
    }

    void DrawEllipseWedge(float x, float y, float radiusX, float radiusY, float /*innerX*/, float /*innerY*/,
                          float /*from*/, float /*to*/) override
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(toColour(Brush->GetColor(), 4));
        m_painter.drawEllipse(place(x, y), radiusX, radiusY);
    }

    void DrawEllipticArc(float x, float y, float radiusX, float radiusY, float from, float to) override
    {
        DrawEllipseWedge(x, y, radiusX, radiusY, 0, 0, from, to);
        m_painter.setPen(pen());
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawEllipse(place(x, y), radiusX, radiusY);
    }

    void DrawString(float* point, const vtkStdString& string) override
    {
        const QString text = QString::fromStdString(string);
        const double* rgb = TextProp->GetColor();
        m_painter.save();
        m_painter.translate(place(point[0], point[1]));
        m_painter.rotate(-TextProp->GetOrientation());
        m_painter.setFont(font());
        m_painter.setPen(QColor(qRound(255 * rgb[0]), qRound(255 * rgb[1]), qRound(255 * rgb[2])));
        m_painter.drawText(textBox(text).topLeft() + QPointF(0, QFontMetricsF(font()).ascent()), text);
        m_painter.restore();
    }

    void ComputeJustifiedStringBounds(const char* string, float* bounds) override
    {
        const QRectF box = QTransform().rotate(-TextProp->GetOrientation()).mapRect(textBox(string));
        bounds[0] = static_cast<float>(box.left());
        bounds[1] = static_cast<float>(-box.bottom());
        bounds[2] = static_cast<float>(box.width());
        bounds[3] = static_cast<float>(box.height());
    }

    void ComputeStringBounds(const vtkStdString& string, float* bounds) override
    {
        ComputeJustifiedStringBounds(string.c_str(), bounds);
        bounds[0] = bounds[1] = 0;
    }

    void DrawMathTextString(float* point, const vtkStdString& string) override { DrawString(point, string); }
    bool MathTextIsSupported() override { return false; }

    void SetMatrix(vtkMatrix3x3* matrix) override { m_transforms.back() = toTransform(matrix); }
    void MultiplyMatrix(vtkMatrix3x3* matrix) override
    {
        m_transforms.back() = toTransform(matrix) * m_transforms.back();
    }
    void GetMatrix(vtkMatrix3x3* matrix) override
    {
        const QTransform& t = m_transforms.back();
        const std::array elements{t.m11(), t.m21(), t.dx(), t.m12(), t.m22(), t.dy(), 0.0, 0.0, 1.0};
        matrix->DeepCopy(elements.data());
    }
    void PushMatrix() override { m_transforms.push_back(m_transforms.back()); }
    void PopMatrix() override { m_transforms.pop_back(); }

    void SetClipping(int* box) override { m_clip = m_flip.mapRect(QRectF(box[0], box[1], box[2], box[3])); }
    void EnableClipping(bool enable) override
    {
        m_painter.setClipRect(m_clip, enable ? Qt::ReplaceClip : Qt::NoClip);
    }

    void SetColor4(unsigned char* colour) override
    {
        Pen->SetColor(colour[0], colour[1], colour[2], colour[3]);
    }
    void SetPointSize(float size) override { Pen->SetWidth(size); }
    void SetLineWidth(float width) override { Pen->SetWidth(width); }
    void SetLineType(int type) override { Pen->SetLineType(type); }

    using vtkContextDevice2D::DrawPoints;
    using vtkContextDevice2D::DrawPointSprites;
    void DrawPointSprites(vtkImageData* /*sprite*/, float* /*points*/, int /*count*/,
                          unsigned char* /*colours*/, int /*channels*/) override
    {
        refuseTextures();
    }
    void DrawImage(float* /*point*/, float /*scale*/, vtkImageData* /*image*/) override { refuseTextures(); }
    void SetTexture(vtkImageData* /*image*/, int /*properties*/) override { refuseTextures(); }

    /// It takes what asVtkImage() gives.
    void DrawImage(const vtkRectf& box, vtkImageData* image) override
    {
        const int* size = image->GetDimensions();
        const QImage pixels(static_cast<const uchar*>(image->GetScalarPointer()), size[0], size[1],
                            QImage::Format_RGBA8888);
        const QRectF target(place(box.GetLeft(), box.GetTop()), place(box.GetRight(), box.GetBottom()));
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
        m_painter.drawImage(QRectF(target.toRect()), pixels.flipped());
        m_painter.restore();
    }

private:
    static void refuseTextures() { throw std::logic_error("A scene cannot hold sprites or textures."); }

    QPointF place(float x, float y) const { return (m_transforms.back() * m_flip).map(QPointF(x, y)); }

    QPolygonF place(const float* points, int count) const
    {
        QPolygonF polygon(count);
        for (qsizetype i = 0; i < count; ++i)
            polygon[i] = {points[2 * i], points[2 * i + 1]};
        return (m_transforms.back() * m_flip).map(polygon);
    }

    QPen pen() const
    {
        const int type = Pen->GetLineType();
        const Qt::PenStyle style = type == vtkPen::NO_PEN       ? Qt::NoPen
                                   : type == vtkPen::SOLID_LINE ? Qt::SolidLine
                                                                : Qt::DashLine;
        return {toColour(Pen->GetColor(), 4), Pen->GetWidth(), style, Qt::FlatCap, Qt::RoundJoin};
    }

    void fill(const QPolygonF& outline)
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(toColour(Brush->GetColor(), 4));
        m_painter.drawPolygon(outline);
    }

    /// Copying this image is much faster than filling a circle.
    QImage dotImage(double radius, const QColor& colour) const
    {
        const double ratio = m_painter.device()->devicePixelRatioF();
        const int side = static_cast<int>(std::ceil(2 * radius * ratio));
        QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QRectF(0, 0, side, side).center(), radius * ratio, radius * ratio);
        painter.end();
        image.setDevicePixelRatio(ratio);
        return image;
    }

    QFont font() const { return Theme::font(TextProp->GetFontSize(), TextProp->GetBold() != 0); }

    /// Before rotation, from the text's anchor.
    QRectF textBox(const QString& text) const
    {
        const QFontMetricsF metrics(font());
        const QSizeF size(metrics.horizontalAdvance(text), metrics.height());
        // VTK counts left, centre, right and bottom, centre, top as 0, 1, 2.
        return {QPointF(-size.width() * TextProp->GetJustification() / 2,
                        -size.height() * (2 - TextProp->GetVerticalJustification()) / 2),
                size};
    }

    QPainter& m_painter;
    QTransform m_flip; ///< VTK's y points up
    std::vector<QTransform> m_transforms{QTransform()};
    QRectF m_clip;
};

} // namespace

void paintScene(vtkContextScene& scene, QPainter& painter, QSize size)
{
    const auto device = vtk::TakeSmartPointer(new PainterDevice(painter, size));
    const vtkNew<vtkContext2D> context;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    context->Begin(device);
    scene.SetGeometry(size.width(), size.height());
    scene.Paint(context);
    context->End();
    painter.restore();
}

} // namespace lockstep
