#pragma once

#include "app/window/MainWindow.h"
#include "views/FigureView.h"

#include <deque>

namespace lockstep {

inline constexpr int patience = 120'000;

/// A shown and active window, to be worked with the mouse and the keys.
class Driver {
public:
    /// With `checksModels`, every model is under a tester.
    explicit Driver(bool checksModels = true);

    Document& document() { return window.document(); }
    /// Whether no worker queue has work, be it the document's or a pane's.
    bool isIdle();
    /// Waits for that.
    bool settle();
    bool open(const std::filesystem::path& path);

    template <typename Widget>
    Widget* find(const char* name = nullptr)
    {
        return name == nullptr ? window.findChild<Widget*>() : window.findChild<Widget*>(name);
    }
    /// The visible one that has this accessible name, or null.
    template <typename Widget>
    Widget* named(const QString& name)
    {
        for (Widget* widget : window.findChildren<Widget*>())
            if (widget->isVisible() && widget->accessibleName() == name)
                return widget;
        return nullptr;
    }
    template <typename Shown>
    const Shown* figure(const char* name)
    {
        return dynamic_cast<const Shown*>(find<FigureView>(name)->figure());
    }
    QString visibleText();

    /// What to do in a dialog that blocks until it is closed.
    using Answer = std::function<void(QDialog&)>;
    static Answer savingAs(const std::filesystem::path& path);

    // Each of these settles afterwards, and says whether it could.
    bool press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, std::deque<Answer> answers = {});
    bool click(const QString& accessibleName);
    /// Presses at the first point, and lets go at the last.
    bool drag(const char* view, const std::vector<QPoint>& path, Qt::KeyboardModifiers modifiers = {});
    /// Chooses a menu's item, by its text without the ampersand.
    bool choose(const QString& text);

    /// Clicks a part other than the selected one, and returns its key.
    int clickAnotherPart(const char* name);
    /// Of the places at which the view has one of these keys.
    QRect boundsOf(const char* view, std::span<const int> keys);

    MainWindow window;
};

} // namespace lockstep
