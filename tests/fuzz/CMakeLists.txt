lockstep_layer(fuzzing FOLDER tests/fuzz
    SOURCES ProjectTarget.cpp ReaderTargets.cpp
    PRIVATE lockstep::session lockstep::store SQLiteCpp)
target_compile_definitions(lockstep_fuzzing PRIVATE LOCKSTEP_PROJECTS="${PROJECT_SOURCE_DIR}/tests/projects")

lockstep_suites(CoreTests Seeds)
target_link_libraries(CoreTests PRIVATE lockstep::fuzzing)
target_compile_definitions(CoreTests PRIVATE LOCKSTEP_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# Only clang, in the preset fuzz, can link these.
foreach(target dates npy project text)
    add_executable(fuzz-${target} EXCLUDE_FROM_ALL Entry.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE LOCKSTEP_TARGET=${target})
    target_link_libraries(fuzz-${target} PRIVATE lockstep::fuzzing -fsanitize=fuzzer)
endforeach()
