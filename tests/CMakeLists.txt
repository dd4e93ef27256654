find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

lockstep_layer(testing FOLDER tests/support
    SOURCES Support.cpp
    PUBLIC lockstep::data Qt6::Test rapidcheck)

# lockstep_test(<name> <libraries>...) builds <name>Test.cpp, in the calling folder or below, as the test <name>.
function(lockstep_test path)
    cmake_path(GET path FILENAME name)
    add_executable(${name}Test ${path}Test.cpp)
    set_target_properties(${name}Test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(${name}Test PRIVATE $<$<CONFIG:Release>:-O1>)
    target_link_libraries(${name}Test PRIVATE lockstep::testing ${ARGN})
    add_test(NAME ${name} COMMAND ${name}Test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(core)
add_subdirectory(fuzz)
add_subdirectory(gpu)
add_subdirectory(scripts)
add_subdirectory(views)
