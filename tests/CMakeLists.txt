find_package(Eigen3 REQUIRED NO_MODULE)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Parquet REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_compile_options($<$<CONFIG:Release>:-O1>) # it builds faster

lockstep_layer(testing FOLDER tests/support
    SOURCES Support.cpp
    PUBLIC lockstep::project Qt6::Test rapidcheck)

foreach(program AppTests CoreTests ExampleTests GpuTests)
    add_executable(${program} support/Main.cpp)
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${program} PRIVATE lockstep::testing)
endforeach()

# lockstep_suites(<program> <path>...) adds each <path>Test.cpp to the program, as the test that its file names.
function(lockstep_suites program)
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME name)
        target_sources(${program} PRIVATE ${path}Test.cpp)
        add_test(NAME ${name} COMMAND ${program} ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
    endforeach()
endfunction()

add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(core)
add_subdirectory(fuzz)
add_subdirectory(gpu)
add_subdirectory(python)
add_subdirectory(scripts)
add_subdirectory(views)
