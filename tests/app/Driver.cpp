#include "tests/app/Driver.h"

#include "app/window/Actions.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

namespace lockstep {

Driver::Driver(bool checksModels)
{
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
        if (checksModels && view->model() != nullptr && !view->model()->inherits("QTreeModel")) // Qt's own
            new QAbstractItemModelTester(view->model(), view->model());
    window.showNormal();
    window.resize(1366, 720);
    window.activateWindow();
    [[maybe_unused]] const bool isReady =
        QTest::qWaitForWindowExposed(&window) && QTest::qWaitForWindowActive(&window);
}

bool Driver::isIdle()
{
    QList<WorkerQueue*> lanes = window.findChildren<WorkerQueue*>();
    lanes << &document().work() << &document().decisions() << &document().exports()
          << &document().refreshes();
    return std::ranges::none_of(lanes, &WorkerQueue::isBusy);
}

bool Driver::settle()
{
    return QTest::qWaitFor([this] { return isIdle(); }, patience);
}

bool Driver::open(const std::filesystem::path& path)
{
    window.commands().openPath(path);
    return settle();
}

QString Driver::visibleText()
{
    QString text;
    for (const QLabel* label : window.findChildren<QLabel*>())
        if (label->isVisible())
            text += label->text() + '\n';
    return text;
}

Driver::Answer Driver::savingAs(const std::filesystem::path& path)
{
    return [path](QDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path.c_str());
        dialog.accept();
    };
}

bool Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers, std::deque<Answer> answers)
{
    const bool hasDialogs = !answers.empty();
    QTimer watcher;
    watcher.callOnTimeout([&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog != nullptr && !answers.empty()) {
            answers.front()(*dialog);
            answers.pop_front();
        }
    });
    watcher.start(10);
    QTest::keyClick(window.focusWidget(), key, modifiers);
    if (hasDialogs && QTest::qWaitFor([&] { return answers.empty(); }))
        window.activateWindow(); // there may be no window manager to do it
    return (!hasDialogs || QTest::qWaitForWindowActive(&window)) && settle() && answers.empty();
}

bool Driver::click(const QString& accessibleName)
{
    auto* button = named<QAbstractButton>(accessibleName);
    if (button == nullptr || !button->isEnabled())
        return false;
    QTest::mouseClick(button, Qt::LeftButton);
    return settle();
}

bool Driver::drag(const char* view, const std::vector<QPoint>& path, Qt::KeyboardModifiers modifiers)
{
    auto* widget = find<FigureView>(view);
    QTest::mousePress(widget, Qt::LeftButton, modifiers, path.front());
    for (const QPoint point : path)
        QTest::mouseMove(widget, point);
    QTest::mouseRelease(widget, Qt::LeftButton, modifiers, path.back());
    return settle();
}

bool Driver::choose(const QString& text)
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->isEnabled() && action->text().remove('&') == text) {
            action->trigger();
            return settle();
        }
    }
    return false;
}

int Driver::clickAnotherPart(const char* name)
{
    auto* view = find<FigureView>(name);
    for (int y = view->height(); y > 0; y -= 5)
        for (int x = 0; x < view->width(); x += 5)
            if (const auto key = view->keyAt(QPointF(x, y));
                key && std::ranges::count(view->presentation().selection, *key) == 0) {
                QTest::mouseClick(view, Qt::LeftButton, {}, {x, y});
                return *key;
            }
    return -1;
}

QRect Driver::boundsOf(const char* view, std::span<const int> keys)
{
    auto* widget = find<FigureView>(view);
    QRect bounds;
    for (int y = 0; y < widget->height(); y += 2)
        for (int x = 0; x < widget->width(); x += 2)
            if (const auto key = widget->keyAt(QPointF(x, y)); key && std::ranges::count(keys, *key) > 0)
                bounds |= QRect(x, y, 1, 1);
    return bounds;
}

} // namespace lockstep
