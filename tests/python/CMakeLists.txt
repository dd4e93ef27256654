find_package(Python REQUIRED COMPONENTS Interpreter)

foreach(name Dask Detector Examples Projects)
    string(TOLOWER ${name} file)
    add_test(NAME Python${name} COMMAND ${Python_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py)
    set_tests_properties(Python${name} PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;LOCKSTEP_PROGRAM=$<TARGET_FILE:lockstep>")
endforeach()
