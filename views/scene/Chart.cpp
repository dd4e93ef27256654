#include "views/scene/Chart.h"

#include "core/base/Error.h"
#include "views/scene/VtkStyle.h"

#include <cmath>
#include <vtkAxis.h>
#include <vtkChartXY.h>
#include <vtkContext2D.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkPlotPoints.h>
#include <vtkStringArray.h>
#include <vtkTable.h>
#include <vtkTransform2D.h>
#include <vtkUnsignedCharArray.h>

namespace lockstep {
namespace {

constexpr double titleRoom = 20;
constexpr double labelRoom = 20;
constexpr double headRoom = 6;
double footRoom(bool hasTitle)
{
    return labelRoom - 4 + (hasTitle ? titleRoom : 2);
}

void style(vtkAxis& target, const Axis& axis, const std::vector<Tick>& ticks, const Theme& theme)
{
    const vtkNew<vtkDoubleArray> positions;
    const vtkNew<vtkStringArray> labels;
    for (const Tick& tick : ticks) {
        positions->InsertNextValue(tick.value);
        labels->InsertNextValue(tick.label.toStdString());
    }
    target.SetBehavior(vtkAxis::FIXED);
    target.SetRange(axis.low, axis.high);
    target.SetCustomTickPositions(positions, labels);
    target.SetTitle(axis.title.toStdString());
    target.SetTicksVisible(false);
    target.SetLabelOffset(5);
    setPen(*target.GetPen(), theme.border, 1);
    setPen(*target.GetGridPen(), theme.grid, 1);
    setFont(*target.GetLabelProperties(), {theme.faintText});
    setFont(*target.GetTitleProperties(), {theme.faintText});
}

void takeRange(std::optional<Restyling::Range>& range, Axis& axis)
{
    if (!range || axis.isDays)
        return;
    const auto [low, high] = *range;
    range.reset();
    if (axis.isLogarithmic && low <= 0)
        throw InputError("A logarithmic axis takes a range above 0.");
    axis.low = axis.isLogarithmic ? std::log10(low) : low;
    axis.high = axis.isLogarithmic ? std::log10(high) : high;
}

void addColumn(vtkTable& table, const char* name, const QPolygonF& points,
               double (QPointF::*coordinate)() const)
{
    const vtkNew<vtkDoubleArray> column;
    column->SetName(name);
    column->SetNumberOfValues(points.size());
    for (qsizetype row = 0; row < points.size(); ++row)
        column->SetValue(row, (points[row].*coordinate)());
    table.AddColumn(column);
}

vtkSmartPointer<vtkTable> tableOf(const QPolygonF& points)
{
    const auto table = vtkSmartPointer<vtkTable>::New();
    addColumn(*table, "x", points, &QPointF::x);
    addColumn(*table, "y", points, &QPointF::y);
    return table;
}

/// Draws its points in the colours given, where vtkPlotPoints wants scalars and a lookup table.
class ColouredDots final : public vtkPlotPoints {
public:
    explicit ColouredDots(std::span<const QRgb> colours)
    {
        InitializeObjectBase();
        m_colours->SetNumberOfComponents(4);
        for (const QRgb colour : colours)
            m_colours->InsertNextTuple4(qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour));
    }

    bool Paint(vtkContext2D* context) override
    {
        context->ApplyPen(Pen);
        context->DrawMarkers(CIRCLE, false, Points, m_colours);
        return true;
    }

private:
    vtkNew<vtkUnsignedCharArray> m_colours;
};

/// Fills the plot, over the grid and under the later plots.
class Picture final : public vtkPlotPoints {
public:
    Picture(const QImage& image, const vtkRectf& box) : m_image(asVtkImage(image)), m_box(box)
    {
        InitializeObjectBase();
    }

    bool Paint(vtkContext2D* context) override
    {
        context->PushMatrix();
        context->SetTransform(vtkNew<vtkTransform2D>());
        context->DrawImage(m_box, m_image);
        context->PopMatrix();
        return true;
    }

private:
    vtkSmartPointer<vtkImageData> m_image;
    vtkRectf m_box;
};

} // namespace

QRectF Chart::plotArea(const QRectF& area, const Axis& y, bool hasTitleBelow)
{
    double widest = TextStyle().width("0.00"); // so that charts above one another mostly line up
    for (const Tick& tick : upwardTicks(y, area.height() - headRoom - footRoom(hasTitleBelow)))
        widest = std::max(widest, TextStyle().width(tick.label));
    QRect plot = area.adjusted(titleRoom + widest + 6, headRoom, -10, -footRoom(hasTitleBelow)).toRect();
    plot.setSize(plot.size().expandedTo({10, 10}));
    return plot;
}

Chart::Chart(Scene& scene, const QRectF& area, Axis x, Axis y)
{
    takeRange(scene.ranges[0], x);
    takeRange(scene.ranges[1], y);
    m_plotArea = plotArea(area, y, !x.title.isEmpty()); // NOLINT(cppcoreguidelines-prefer-member-initializer)
    const vtkNew<vtkChartXY> chart;
    m_chart = chart;
    scene.add(chart);
    const QRect plot = m_plotArea.toRect();
    chart->SetAutoSize(false);
    chart->SetLayoutStrategy(vtkChart::AXES_TO_RECT);
    const vtkRecti upright(plot.left(), scene.size().height() - plot.top() - plot.height(), plot.width(),
                           plot.height());
    chart->SetSize(vtkRectf(upright.Cast<float>().GetData()));
    style(*chart->GetAxis(vtkAxis::BOTTOM), x,
          x.isDays ? dateTicks(x, std::max(plot.width() / 80, 2))
                   : roundTicks(x, std::clamp(plot.width() / 55, 5, 11)),
          scene.theme());
    style(*chart->GetAxis(vtkAxis::LEFT), y,
          upwardTicks(y, area.height() - headRoom - footRoom(!x.title.isEmpty())), scene.theme());

    m_toScene.translate(m_plotArea.left(), m_plotArea.bottom())
        .scale(m_plotArea.width() / (x.high - x.low), -m_plotArea.height() / (y.high - y.low))
        .translate(-x.low, -y.low);
}

void Chart::addLine(const QPolygonF& points, const QColor& colour, double width, bool dashed)
{
    if (points.size() < 2)
        return;
    vtkPlot& plot = *m_chart->AddPlot(vtkChart::LINE);
    plot.SetInputData(tableOf(points), "x", "y");
    setPen(*plot.GetPen(), colour, width, dashed);
}

void Chart::addBand(const QPolygonF& lower, const QPolygonF& upper, const QColor& colour)
{
    if (lower.size() < 2)
        return;
    const auto table = tableOf(lower);
    addColumn(*table, "upper", upper, &QPointF::y);
    vtkPlot& plot = *m_chart->AddPlot(vtkChart::AREA);
    plot.SetInputData(table);
    plot.SetInputArray(0, "x");
    plot.SetInputArray(1, "y");
    plot.SetInputArray(2, "upper");
    setBrush(*plot.GetBrush(), colour);
}

void Chart::addImage(const QImage& image)
{
    m_chart->AddPlot(vtk::TakeSmartPointer(new Picture(image, m_chart->GetSize())));
}

void Chart::addDots(const QPolygonF& points, std::span<const QRgb> colours, double diameter)
{
    if (points.empty())
        return;
    const auto plot = vtk::TakeSmartPointer(new ColouredDots(colours));
    m_chart->AddPlot(plot);
    plot->SetInputData(tableOf(points), "x", "y");
    plot->SetWidth(static_cast<float>(diameter));
}

} // namespace lockstep
