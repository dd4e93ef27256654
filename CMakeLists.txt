cmake_minimum_required(VERSION 3.25)
project(Lockstep VERSION 1.0.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # clang-tidy cannot read commands with module flags
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
# Most of a file's compile time goes to the same headers and templates, so a target's files are compiled in batches.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several sources as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    -Wno-subobject-linkage) # it takes a source in a batch for a header
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>") # the tests compile the kernels as C++ too

include(cmake/Layer.cmake)
option(BUILD_TESTING "Build the tests and the benchmarks" ON)
option(LOCKSTEP_PYTHON_ONLY "Build the Python package and nothing that needs Qt" OFF)
enable_testing()

add_subdirectory(core)
add_subdirectory(gpu)
add_subdirectory(python)
if(LOCKSTEP_PYTHON_ONLY)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Svg Widgets)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
