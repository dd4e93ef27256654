#include "views/FigureView.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMetaMethod>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

#include <cmath>
#include <numeric>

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
        QApplication::clipboard()->setImage(picture().render(size(), std::max(2.0, devicePixelRatio()), {}));
    });
    addAction(tr("&Export Figure…"), QKeySequence("Ctrl+E"), this,
              [this] { (new PictureDialog({picture()}, this))->open(); });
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

void FigureView::setFigure(FigurePointer figure)
{
    invalidate();
    m_figure = std::move(figure);
    m_presentation.selection.clear(); // keys belong to one figure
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

const Layout& FigureView::layoutNow(double pixelRatio)
{
    if (!m_layout || (pixelRatio > 0 && m_image.devicePixelRatio() != pixelRatio) ||
        m_presentation.theme != &Theme::current()) {
        m_presentation.theme = &Theme::current();
        m_image = blankImage(size(), pixelRatio > 0 ? pixelRatio : devicePixelRatio(), Theme::current());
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
    QPainter painter(this);
    const Layout& layout = layoutNow(painter.deviceTransform().m11()); // a screenshot has a scale of its own
    const Theme& theme = *m_presentation.theme;
    painter.drawImage(0, 0, m_image);
    paintHighlight(painter, theme, size(), layout, m_presentation.selection, Layout::Emphasis::Selected);
    if (m_hovered && m_presentation.selection != std::vector{*m_hovered})
        paintHighlight(painter, theme, size(), layout, {&*m_hovered, 1}, Layout::Emphasis::Hovered);
    if (m_isDragging && !m_trail.empty()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.accent, 1.5));
        painter.setBrush(withAlpha(theme.accent, 0.12));
        painter.drawPolygon(outline(), Qt::WindingFill);
    } else if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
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
    m_trail.clear();
    const bool pans = !layoutNow().zoomArea().isEmpty() && !m_isLassoMode &&
                      !event->modifiers().testFlag(Qt::ShiftModifier);
    if (!pans && layoutNow().gesture() != Layout::Gesture::None &&
        isSignalConnected(QMetaMethod::fromSignal(&FigureView::enclosed)))
        m_trail.append(m_pressed);
}

QPolygonF FigureView::outline()
{
    const QRectF box = QRectF(m_trail.front(), m_trail.back()).normalized();
    switch (layoutNow().gesture()) {
    case Layout::Gesture::Box:
        return box;
    case Layout::Gesture::Band:
        return QRectF(box.left(), -2, box.width(), height() + 4);
    default:
        return m_trail;
    }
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
        hover({});
        if (m_trail.empty())
            panBy(moved);
        else
            m_trail.append(m_pressed);
        update();
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (std::exchange(m_isDragging, false)) {
        update();
        if (!m_trail.empty())
            emit enclosed(layoutNow().keysWithin(outline()));
    } else if (const std::optional<int> key = keyAt(event->position())) {
        if (event->modifiers().testFlag(Qt::ControlModifier))
            emit toggled(*key);
        else
            emit picked(*key);
    }
}

void FigureView::stepBand(int step, bool extends)
{
    const int last = layoutNow().keysWithin(QRectF(rect())).back();
    const std::vector<int>& now = m_presentation.selection;
    const int from = now.empty() ? last / 2 : std::clamp(now.front() + (extends ? 0 : step), 0, last);
    const int to = now.empty() ? from : std::clamp(now.back() + step, from, last);
    std::vector<int> keys(to - from + 1);
    std::iota(keys.begin(), keys.end(), from);
    emit enclosed(keys);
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
    const bool isSideways = event->key() == Qt::Key_Left || event->key() == Qt::Key_Right;
    if (isSideways && layoutNow().gesture() == Layout::Gesture::Band)
        stepBand(event->key() == Qt::Key_Left ? -1 : 1, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (pans.contains(event->key()))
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

Pictured FigureView::picture() const
{
    const auto restyled = [shown = m_presentation](double scale, const Restyling& restyling) {
        return Presentation{shown.theme, shown.zoom, shown.selection, scale, restyling};
    };
    return {m_figure->caption().title, size(),
            [figure = m_figure, restyled](QSize size, double scale, const Restyling& restyling) {
                return renderFigure(*figure, size, restyled(scale, restyling));
            },
            [figure = m_figure, restyled](QSize size, const Restyling& restyling,
                                          const std::filesystem::path& path) {
                exportFigure(*figure, size, restyled(1, restyling), path);
            }};
}

} // namespace lockstep
