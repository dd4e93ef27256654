#include "views/FigureView.h"

#include "views/FileDialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMetaMethod>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

#include <cmath>

namespace lockstep {

QString plainTooltip(const QStringList& lines)
{
    QStringList escaped;
    for (const QString& line : lines)
        escaped.append(line.toHtmlEscaped());
    if (escaped.empty())
        return {};
    const bool isLong = std::ranges::any_of(lines, [](const QString& line) { return line.size() > 70; });
    if (escaped.size() > 1)
        escaped.front() = "<b>" + escaped.front() + "</b>";
    return (isLong ? "<p>" : "<p style='white-space:pre'>") + escaped.join("<br>") + "</p>";
}

FigureView::FigureView(QWidget* parent)
    : QWidget(parent),
      m_figure(std::make_shared<EmptyFigure>("", "")),
      m_menuButton(new QToolButton(this)),
      m_resetZoom(new QAction(tr("Show &All"), this))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    addAction(tr("&Copy Figure"), QKeySequence::Copy, this, [this] {
        QApplication::clipboard()->setImage(renderFigure(*m_figure, size(), sharpPresentation()));
    });
    addAction(tr("&Export Figure…"), QKeySequence("Ctrl+E"), this, &FigureView::exportToFile);
    m_resetZoom->setShortcut(Qt::Key_0);
    m_resetZoom->setVisible(false);
    connect(m_resetZoom, &QAction::triggered, this, [this] { setZoom({}); });
    addAction(m_resetZoom);
    for (QAction* action : actions())
        action->setShortcutContext(Qt::WidgetShortcut);

    auto* menu = new QMenu(this);
    menu->addActions(actions());
    m_menuButton->setObjectName("figureMenu");
    m_menuButton->setText("•••");
    m_menuButton->setAccessibleName(tr("Copy or export the figure"));
    m_menuButton->setToolTip(m_menuButton->accessibleName());
    m_menuButton->setFocusPolicy(Qt::NoFocus);
    m_menuButton->setMenu(menu);
    m_menuButton->setPopupMode(QToolButton::InstantPopup);
    m_menuButton->setCursor(Qt::ArrowCursor);
}

void FigureView::setFigure(std::shared_ptr<const Figure> figure)
{
    invalidate();
    m_figure = std::move(figure);
    const auto* empty = dynamic_cast<const EmptyFigure*>(m_figure.get());
    setAccessibleName(m_figure->caption().title);
    setAccessibleDescription(empty != nullptr ? empty->reason() : m_figure->caption().subtitle);
    m_menuButton->setVisible(empty == nullptr);
}

void FigureView::setSelection(std::vector<int> keys)
{
    m_presentation.selection = std::move(keys);
    update();
}

void FigureView::setZoom(Zoom zoom)
{
    zoom.factor = std::clamp(zoom.factor, 1.0, Zoom::closest);
    const double half = 0.5 / zoom.factor;
    zoom.centre = {std::clamp(zoom.centre.x(), half, 1 - half), std::clamp(zoom.centre.y(), half, 1 - half)};
    if (zoom == m_presentation.zoom)
        return;
    m_presentation.zoom = zoom;
    m_resetZoom->setVisible(zoom.factor > 1);
    invalidate();
}

std::optional<int> FigureView::keyAt(QPointF position)
{
    return layoutNow().keyAt(position);
}

const Layout& FigureView::layoutNow()
{
    if (!m_layout || m_image.devicePixelRatio() != devicePixelRatio() ||
        m_presentation.theme != &Theme::current()) {
        m_presentation.theme = &Theme::current();
        m_image = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_image.setDevicePixelRatio(devicePixelRatio());
        QPainter painter(&m_image);
        m_layout = m_figure->paint(painter, *m_presentation.theme, size(), m_presentation.zoom);
    }
    return *m_layout;
}

void FigureView::invalidate()
{
    hover({});
    m_layout.reset();
    update();
}

void FigureView::paintEvent(QPaintEvent* /*event*/)
{
    const Layout& layout = layoutNow();
    const Theme& theme = *m_presentation.theme;
    QPainter painter(this);
    painter.drawImage(0, 0, m_image);
    paintHighlight(painter, theme, size(), layout, m_presentation.selection, Layout::Emphasis::Selected);
    if (m_hovered && m_presentation.selection != std::vector{*m_hovered})
        paintHighlight(painter, theme, size(), layout, {&*m_hovered, 1}, Layout::Emphasis::Hovered);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.accent);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void FigureView::resizeEvent(QResizeEvent* /*event*/)
{
    m_menuButton->setGeometry(width() - 34, 7, 28, 22);
    invalidate();
}

void FigureView::hover(std::optional<int> key, QPoint globalPosition)
{
    if (key == m_hovered)
        return;
    m_hovered = key;
    QToolTip::showText(globalPosition, key ? plainTooltip(m_figure->details(*key)) : QString(), this);
    const bool isPickable = key && isSignalConnected(QMetaMethod::fromSignal(&FigureView::picked));
    setCursor(isPickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void FigureView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->position();
    m_isDragging = false;
}

void FigureView::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        hover(keyAt(event->position()), event->globalPosition().toPoint());
        return;
    }
    const QPointF moved = event->position() - m_pressed;
    if (m_isDragging || moved.manhattanLength() >= QApplication::startDragDistance()) {
        m_isDragging = true;
        m_pressed = event->position();
        panBy(moved);
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_isDragging)
        return;
    if (const std::optional<int> key = keyAt(event->position()))
        emit picked(*key);
}

void FigureView::wheelEvent(QWheelEvent* event)
{
    if (layoutNow().zoomArea().isEmpty())
        event->ignore(); // so that a scroll area around it scrolls
    else
        zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void FigureView::keyPressEvent(QKeyEvent* event)
{
    constexpr double step = 40;
    static const std::map<int, QPointF> pans{{Qt::Key_Left, {step, 0}},
                                             {Qt::Key_Right, {-step, 0}},
                                             {Qt::Key_Up, {0, step}},
                                             {Qt::Key_Down, {0, -step}}};
    static const std::map<int, double> zooms{
        {Qt::Key_Plus, 1.5}, {Qt::Key_Equal, 1.5}, {Qt::Key_Minus, 1 / 1.5}};
    if (pans.contains(event->key()))
        panBy(pans.at(event->key()));
    else if (zooms.contains(event->key()))
        zoomBy(zooms.at(event->key()), layoutNow().zoomArea().center());
    else
        QWidget::keyPressEvent(event);
}

void FigureView::leaveEvent(QEvent* /*event*/)
{
    hover({});
}

void FigureView::zoomBy(double factor, QPointF about)
{
    const QRectF area = layoutNow().zoomArea();
    if (!area.contains(about))
        return;
    const Zoom old = m_presentation.zoom;
    const QPointF offset((about.x() - area.center().x()) / area.width(),
                         (about.y() - area.center().y()) / area.height());
    const double next = std::clamp(old.factor * factor, 1.0, Zoom::closest);
    setZoom({old.centre + offset / old.factor - offset / next, next});
}

void FigureView::panBy(QPointF pixels)
{
    const QRectF area = layoutNow().zoomArea();
    const Zoom old = m_presentation.zoom;
    if (!area.isEmpty())
        setZoom({old.centre - QPointF(pixels.x() / area.width(), pixels.y() / area.height()) / old.factor,
                 old.factor});
}

Presentation FigureView::sharpPresentation() const
{
    Presentation sharp = m_presentation;
    sharp.pixelRatio = std::max(2.0, devicePixelRatio());
    return sharp;
}

void FigureView::exportToFile()
{
    // Copies, since work in the background may replace all of them while the dialog is open.
    saveAs(this, tr("Export figure"), m_figure->caption().title, {"png", "svg", "pdf"},
           [figure = m_figure, size = size(), presentation = sharpPresentation()](
               const std::filesystem::path& path) { exportFigure(*figure, size, presentation, path); });
}

} // namespace lockstep
