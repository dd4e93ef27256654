find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

lockstep_layer(app FOLDER app
    SOURCES Comparison.cpp Devices.cpp Places.cpp Platform.cpp TimeLeft.cpp Wording.cpp
            cli/Arguments.cpp cli/CommandLine.cpp cli/Completion.cpp cli/Console.cpp cli/DataCommands.cpp
            cli/ModelCommands.cpp cli/Outcome.cpp cli/Reference.cpp cli/SelfTestCommand.cpp
            figures/CaseFigures.cpp figures/ComponentFigures.cpp figures/CoreFigure.cpp figures/MapFigure.cpp
            figures/EmbeddingFigures.cpp figures/ProjectFigures.cpp figures/RunNames.cpp figures/Standing.cpp
            figures/SweepFigure.cpp figures/TrainingFigures.cpp
            reports/CaseReport.cpp reports/GraphReport.cpp reports/MethodReport.cpp reports/ProjectReport.cpp
            reports/ReportDraft.cpp reports/Reports.cpp
            window/Actions.cpp window/Exports.cpp window/MainWindow.cpp window/MapPane.cpp window/NoticeBar.cpp
            window/Preferences.cpp window/RowDelegate.cpp window/SearchBox.cpp window/StatusBar.cpp
            window/Style.cpp window/WelcomePage.cpp window/Widgets.cpp
            window/data/ImportPane.cpp window/data/PreviewTable.cpp window/data/Profile.cpp
            window/data/ProfilePane.cpp
            window/dialogs/Failures.cpp window/dialogs/HistoryDialog.cpp window/dialogs/QuestionDialog.cpp
            window/dialogs/MovesDialog.cpp window/dialogs/PreferencesDialog.cpp window/dialogs/ReportDialog.cpp
            window/help/AboutDialog.cpp window/help/Manual.cpp window/help/ShortcutsDialog.cpp
            window/investigate/Case.cpp window/investigate/CaseActions.cpp window/investigate/CaseFeed.cpp
            window/investigate/CaseHeader.cpp window/investigate/CasePane.cpp window/investigate/FactsPane.cpp
            window/investigate/InvestigatePage.cpp window/investigate/QueueFilters.cpp
            window/investigate/QueueModel.cpp window/investigate/QueuePane.cpp
            window/investigate/ReviewsModel.cpp window/investigate/ReviewsTable.cpp
            window/investigate/VerdictPane.cpp
            window/models/ComparePane.cpp window/models/ComponentsPane.cpp window/models/EmbeddingPane.cpp
            window/models/EpochBar.cpp window/models/ModelsPage.cpp window/models/RunDetails.cpp
            window/models/RunDialog.cpp window/models/RunQueue.cpp window/models/RunsModel.cpp
            window/models/RunsPane.cpp
            window/state/Document.cpp window/state/Lane.cpp window/state/ProjectJobs.cpp
            window/state/Selection.cpp
    PUBLIC lockstep::pipeline lockstep::store lockstep::views nlohmann_json::nlohmann_json
    PRIVATE lockstep::cpu lockstep::gpu CLI11::CLI11)
set_target_properties(lockstep_app PROPERTIES AUTOMOC ON)
target_compile_definitions(lockstep_app PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_compile_options(lockstep_app PRIVATE $<$<CONFIG:Release>:-O1>) # nothing here computes, and it builds faster
qt_add_resources(lockstep_app theme BASE ../resources
    FILES ../resources/chevron.svg ../resources/lockstep.svg ../resources/theme.qss ../resources/tick.svg)

# A new page or translation is picked up when CMake next runs. A page is listed in the README, and scripts/translate
# touches this file.
file(GLOB pages ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../README.md)
qt_add_resources(lockstep_app manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE ${pages})
file(GLOB translations ${PROJECT_SOURCE_DIR}/resources/translations/*.ts)
if(translations)
    find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
    qt_add_lrelease(TS_FILES ${translations} QM_FILES_OUTPUT_VARIABLE compiled)
    qt_add_resources(lockstep_app translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endif()

add_executable(lockstep main.cpp)
target_link_libraries(lockstep PRIVATE lockstep::app)
