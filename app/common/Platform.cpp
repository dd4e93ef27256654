#include "app/common/Platform.h"
#include "core/wording/Message.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QLoggingCategory>
#include <QTranslator>

#include <array>
#include <clocale>
#include <filesystem>

namespace lockstep {
namespace {

/// Qt tries these in turn.
QByteArray platformsToTry()
{
    QByteArrayList names;
    if (!qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        names.append(qgetenv("QT_QPA_PLATFORM"));
    if (!qEnvironmentVariableIsEmpty("DISPLAY"))
        names.append("xcb");
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        names.append("wayland");
    names.append("offscreen");
    return names.join(';');
}

/// Qt's own words are translated only with Lockstep's, so that no dialog has two languages.
void translate(QApplication& application)
{
    for (const auto& [name, folder] : {std::pair("lockstep", QString(":/i18n")),
                                       {"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)}}) {
        auto* translator = new QTranslator(&application);
        if (!translator->load(QLocale(), name, "_", folder))
            return;
        QApplication::installTranslator(translator);
        // lupdate files the patterns of core/wording under their namespace.
        setLanguage(QLocale().name().toStdString(), [](const char* pattern) {
            return QApplication::translate("lockstep", pattern).toStdString();
        });
    }
}

} // namespace

Platform::Platform(bool wantsWindow)
{
    if (QCoreApplication::instance() != nullptr)
        return;
    // Qt keeps references to these. It looks for plugins beside the path or, given a bare name, in the
    // current folder.
    static int count = 1;
    static std::string name = std::filesystem::weakly_canonical("/proc/self/exe").string();
    static std::array<char*, 2> words{name.data(), nullptr};

    qputenv("QT_QPA_PLATFORM", wantsWindow ? platformsToTry() : "offscreen");
    qputenv("QT_XCB_GL_INTEGRATION", "none");                // nothing here draws with OpenGL
    QLoggingCategory::setFilterRules("qt.qpa.plugin=false"); // it blames a library for a display that is down
    QApplication::setOrganizationName("lockstep");
    QApplication::setApplicationName("lockstep");
    QApplication::setApplicationDisplayName("Lockstep");
    QApplication::setDesktopFileName("org.lockstep.Lockstep");
    QApplication::setApplicationVersion(LOCKSTEP_VERSION);
    m_application = std::make_unique<QApplication>(count, words.data());
    std::setlocale(LC_NUMERIC, "C"); // QApplication has just set the user's locale
    m_hasDisplay = QApplication::platformName() != "offscreen";
    if (wantsWindow)
        translate(*m_application);
}

Platform::~Platform() = default;

} // namespace lockstep
