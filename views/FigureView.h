#pragma once

#include "views/Export.h"
#include "views/PictureDialog.h"

#include <QWidget>

class QToolButton;

namespace lockstep {

/// Shows a figure, with hover details, picking, dragging over parts, zoom, Copy and Export. The figure is
/// painted once per change; the selection and the hover go on top of that image.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(QWidget* parent = nullptr);

    /// Clears the selection.
    void setFigure(FigurePointer figure);
    const Figure* figure() const { return m_figure.get(); }
    void setSelection(std::vector<int> keys);
    const Presentation& presentation() const { return m_presentation; }
    void setZoom(Zoom zoom);
    /// In a figure that zooms, a drag pans unless Shift is held or this is on.
    void setLassoMode(bool isOn) { m_isLassoMode = isOn; }
    /// As it is now, whatever it shows later.
    Pictured picture() const;

    /// The key of the part under this position.
    std::optional<int> keyAt(QPointF position);

    QSize minimumSizeHint() const override { return {220, 110}; }
    QSize sizeHint() const override { return {400, 300}; }

signals:
    void picked(int key);
    /// Clicked with Ctrl.
    void toggled(int key);
    /// Dragged over or, for a band, stepped to with the arrow keys.
    void enclosed(const std::vector<int>& keys);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    const Layout& layoutNow(double pixelRatio = 0);
    QPolygonF outline();
    void stepBand(int step, bool extends);
    void invalidate();
    void hover(std::optional<int> key, QPoint globalPosition = {});
    void zoomBy(double factor, QPointF about);
    void panBy(QPointF pixels);

    FigurePointer m_figure;
    Presentation m_presentation;
    std::unique_ptr<Layout> m_layout; ///< null when the image is out of date
    QImage m_image;
    std::optional<int> m_hovered;
    QPointF m_pressed;
    bool m_isDragging = false;
    bool m_isLassoMode = false;
    QPolygonF m_trail; ///< of a drag that encloses
    QToolButton* m_menuButton;
    QAction* m_resetZoom;
};

/// Lines of a user's text as a tooltip that shows them as they are, the first in bold.
QString plainTooltip(const QStringList& lines);

} // namespace lockstep
