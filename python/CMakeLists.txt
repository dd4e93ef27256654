# The package is put together in the build's own python/ folder: the module, and links to the sources beside it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
if(NOT nanobind_DIR)
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
        OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
find_package(nanobind CONFIG REQUIRED)
find_package(Arrow REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/lockstep)
set(sources __init__.py _core.pyi _detector.py _errors.py _inputs.py _markets.py _project.py _tables.py _work.py dask.py
    py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lockstep/${source} ${package}/${source} SYMBOLIC)
endforeach()

nanobind_add_module(lockstep_python STABLE_ABI NB_SUPPRESS_WARNINGS module/Inputs.cpp module/Module.cpp module/Projects.cpp)
target_include_directories(lockstep_python SYSTEM PRIVATE
    $<TARGET_PROPERTY:Arrow::arrow_shared,INTERFACE_INCLUDE_DIRECTORIES>) # for its C interface alone
target_compile_definitions(lockstep_python PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(lockstep_python PRIVATE lockstep::devices lockstep::session)
target_link_options(lockstep_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(lockstep_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

# nanobind's own sources are not ours to lint or to mend.
get_property(nanobind DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM nanobind lockstep_python)
set_target_properties(${nanobind} PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(${nanobind} PRIVATE -w)

set(LOCKSTEP_SITE_PACKAGES lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
    CACHE STRING "Where the component `python` is installed")
list(TRANSFORM sources PREPEND lockstep/)
install(TARGETS lockstep_python DESTINATION ${LOCKSTEP_SITE_PACKAGES}/lockstep COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${sources} DESTINATION ${LOCKSTEP_SITE_PACKAGES}/lockstep COMPONENT python EXCLUDE_FROM_ALL)
