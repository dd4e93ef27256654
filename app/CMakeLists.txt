find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_compile_definitions(LOCKSTEP_VERSION="${PROJECT_VERSION}")
add_compile_options($<$<CONFIG:Release>:-O1>) # nothing here computes, and it builds faster

lockstep_layer(common FOLDER app/common
    SOURCES DefaultPaths.cpp Platform.cpp RunComparison.cpp TimeLeft.cpp Wording.cpp
    PUBLIC lockstep::devices lockstep::session Qt6::Widgets)

lockstep_layer(figures FOLDER app/figures
    SOURCES CaseFigures.cpp ComponentFigures.cpp CoreFigure.cpp DegreesFigure.cpp EmbeddingFigures.cpp
            EntityLooks.cpp MapFigure.cpp ProjectFigures.cpp RunNames.cpp SweepFigure.cpp TrainingFigures.cpp
            WeekFigures.cpp
    PUBLIC lockstep::common lockstep::views)

lockstep_layer(reports FOLDER app/reports
    SOURCES CaseReport.cpp GraphReport.cpp MethodReport.cpp ProjectReport.cpp ReportDraft.cpp Reports.cpp
            TeamReports.cpp
    PUBLIC lockstep::figures)

lockstep_layer(window FOLDER app/window
    SOURCES Actions.cpp Exports.cpp MainWindow.cpp MapPane.cpp NoticeBar.cpp Preferences.cpp RowDelegate.cpp
            SearchBox.cpp StatusBar.cpp Style.cpp WeekPage.cpp WelcomePage.cpp Widgets.cpp
            data/ImportPane.cpp data/PreviewTable.cpp data/Profile.cpp data/ProfilePane.cpp data/ReadingChoices.cpp
            dialogs/Failures.cpp dialogs/FormDialog.cpp dialogs/HistoryDialog.cpp dialogs/PreferencesDialog.cpp
            dialogs/QuestionDialog.cpp dialogs/RankChangesDialog.cpp dialogs/ReportDialog.cpp
            help/AboutDialog.cpp help/Manual.cpp help/ShortcutsDialog.cpp
            investigate/Case.cpp investigate/CaseActions.cpp investigate/CaseFeed.cpp investigate/CaseHeader.cpp
            investigate/CasePane.cpp investigate/FactsPane.cpp investigate/InvestigatePage.cpp
            investigate/OwnCaseActions.cpp investigate/QueueFilters.cpp investigate/QueueModel.cpp investigate/QueuePane.cpp
            investigate/ReviewPane.cpp investigate/ReviewsModel.cpp investigate/ReviewsTable.cpp
            investigate/SectionText.cpp investigate/TeamActions.cpp investigate/VerdictPane.cpp
            models/AttributionLabel.cpp models/ComparePane.cpp models/ComponentsPane.cpp models/EmbeddingPane.cpp
            models/EpochBar.cpp models/ModelsPage.cpp models/RunDetails.cpp models/RunDialog.cpp models/RunQueue.cpp
            models/RunsModel.cpp models/RunsPane.cpp
            state/Document.cpp state/Selection.cpp state/WorkerQueue.cpp
    PUBLIC lockstep::reports
    PRIVATE lockstep::cpu lockstep::gpu)

lockstep_layer(cli FOLDER app/cli
    SOURCES Arguments.cpp CommandLine.cpp CommandOutput.cpp Completion.cpp Console.cpp DataCommands.cpp
            ModelCommands.cpp Reference.cpp SelfTestCommand.cpp TeamCommands.cpp
    PUBLIC lockstep::window nlohmann_json::nlohmann_json
    PRIVATE lockstep::cpu lockstep::gpu CLI11::CLI11)

set_target_properties(lockstep_window PROPERTIES AUTOMOC ON)
# The batches are linted, and what moc writes is not ours to mend.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/lockstep_window_autogen/mocs_compilation.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
qt_add_resources(lockstep_window theme BASE ../resources
    FILES ../resources/chevron.svg ../resources/lockstep.svg ../resources/theme.qss ../resources/tick.svg)

# A new page or translation is picked up when CMake next runs. A page is listed in the README, and scripts/translate
# touches this file.
file(GLOB pages ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../README.md)
qt_add_resources(lockstep_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE ${pages})
file(GLOB translations ${PROJECT_SOURCE_DIR}/resources/translations/*.ts)
if(translations)
    find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
    qt_add_lrelease(TS_FILES ${translations} QM_FILES_OUTPUT_VARIABLE compiled)
    qt_add_resources(lockstep_window translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endif()

add_executable(lockstep main.cpp)
target_link_libraries(lockstep PRIVATE lockstep::cli)
