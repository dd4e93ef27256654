#include "views/WidgetPicture.h"

#include "views/Export.h"

#include <QCoreApplication>
#include <QSplitter>

namespace lockstep {
namespace {

void resizeNow(QWidget& widget, QSize size)
{
    widget.resize(size);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    widget.resize(size); // its parent's layout may have answered a request too
}

QImage renderWidget(QWidget& widget, QSize size, double scale)
{
    const QSize before = widget.size();
    std::vector<std::pair<QSplitter*, QByteArray>> splitters;
    for (QSplitter* splitter : widget.findChildren<QSplitter*>())
        splitters.emplace_back(splitter, splitter->saveState());
    QImage image = blankImage(size.expandedTo(widget.minimumSizeHint()), scale, Theme::current());
    resizeNow(widget, size.expandedTo(widget.minimumSizeHint()));
    widget.render(&image);
    resizeNow(widget, before);
    for (const auto& [splitter, state] : splitters)
        splitter->restoreState(state);
    return image;
}

} // namespace

Pictured pictureOf(QWidget& widget, const QString& name)
{
    return {name, widget.size(), [&widget](QSize size, double scale, const Restyling&) {
                return renderWidget(widget, size, scale);
            }};
}

} // namespace lockstep
