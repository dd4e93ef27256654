lockstep_layer(driver FOLDER tests/app
    SOURCES Driver.cpp
    PUBLIC lockstep::app lockstep::testing)
target_compile_options(lockstep_driver PRIVATE $<$<CONFIG:Release>:-O1>)

lockstep_test(CommandLine lockstep::app lockstep::gpu)
lockstep_test(DataPage lockstep::driver)
lockstep_test(Desktop lockstep::driver lockstep::gpu)
lockstep_test(Docs lockstep::app)
lockstep_test(Experiments lockstep::app)
lockstep_test(Kill lockstep::app)
lockstep_test(Lane lockstep::app)
lockstep_test(ModelsPage lockstep::driver)
lockstep_test(Reports lockstep::app)
lockstep_test(Window lockstep::driver)
lockstep_test(Workbench lockstep::driver)

foreach(test CommandLineTest KillTest)
    add_dependencies(${test} lockstep)
    target_compile_definitions(${test} PRIVATE LOCKSTEP_PROGRAM="$<TARGET_FILE:lockstep>")
endforeach()
target_compile_definitions(DocsTest PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# One would take the keyboard from the other.
set_tests_properties(DataPage Desktop ModelsPage Window Workbench PROPERTIES RESOURCE_LOCK screen)
