lockstep_layer(driver FOLDER tests/app
    SOURCES Driver.cpp
    PUBLIC lockstep::app lockstep::testing)
target_compile_options(lockstep_driver PRIVATE -O1)

lockstep_test(CommandLine lockstep::app lockstep::gpu)
lockstep_test(Experiments lockstep::app)
lockstep_test(Lane lockstep::app)
lockstep_test(ModelsPage lockstep::driver)
lockstep_test(Reports lockstep::app)
lockstep_test(Window lockstep::driver lockstep::gpu)
lockstep_test(Workbench lockstep::driver)

add_dependencies(CommandLineTest lockstep)
target_compile_definitions(CommandLineTest PRIVATE LOCKSTEP_PROGRAM="$<TARGET_FILE:lockstep>")
set_tests_properties(ModelsPage Window Workbench PROPERTIES RESOURCE_LOCK screen) # one would take the keyboard from the other
