#pragma once

#include <memory>

class QApplication;

namespace lockstep {

/// Starts Qt, unless it runs already. A display that is missing or does not answer is no crash: Qt then draws
/// off screen.
class Platform {
public:
    explicit Platform(bool wantsWindow);
    ~Platform();
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;

    bool hasDisplay() const { return m_hasDisplay; }

private:
    std::unique_ptr<QApplication> m_application;
    bool m_hasDisplay = false;
};

} // namespace lockstep
