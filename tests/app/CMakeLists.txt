lockstep_layer(driver FOLDER tests/app
    SOURCES Driver.cpp
    PUBLIC lockstep::cli lockstep::store lockstep::testing)

lockstep_suites(AppTests CommandLine DataPage Desktop Docs Experiments Kill ModelsPage Outputs Reports Research
    Traces TwoAnalysts Week Window Workbench WorkerQueue)
target_link_libraries(AppTests PRIVATE lockstep::driver lockstep::gpu lockstep::store)
target_compile_definitions(AppTests PRIVATE
    LOCKSTEP_PROGRAM="$<TARGET_FILE:lockstep>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(AppTests lockstep)
# One would take the keyboard from the other.
set_tests_properties(DataPage Desktop ModelsPage TwoAnalysts Week Window Workbench PROPERTIES RESOURCE_LOCK screen)
