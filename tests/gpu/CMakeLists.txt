include(${PROJECT_SOURCE_DIR}/gpu/Sources.cmake)

# Shared, because the back end loads it as its cuBLAS.
add_library(emulator SHARED emulator/Blas.cpp emulator/Blocks.cpp emulator/Runtime.cpp)
target_include_directories(emulator PUBLIC emulator/include)
target_compile_options(emulator PUBLIC -fsanitize=address -g1 PRIVATE -O3)
target_link_options(emulator PUBLIC -fsanitize=address)
set_source_files_properties(emulator/Blocks.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=address)

# The back end's own sources, as C++ on the emulator.
lockstep_layer(gpu_on_host FOLDER gpu
    SOURCES ${LOCKSTEP_CUDA_HOST} ${LOCKSTEP_CUDA_KERNELS}
    PUBLIC lockstep::compute emulator)
list(TRANSFORM LOCKSTEP_CUDA_KERNELS PREPEND ${PROJECT_SOURCE_DIR}/gpu/)
set_source_files_properties(${LOCKSTEP_CUDA_KERNELS} PROPERTIES LANGUAGE CXX)
target_compile_options(lockstep_gpu_on_host PRIVATE -O2)
set_target_properties(emulator lockstep_gpu_on_host PROPERTIES UNITY_BUILD OFF) # a mutant replaces one object
target_compile_definitions(lockstep_gpu_on_host PRIVATE LOCKSTEP_CUBLAS="$<TARGET_FILE:emulator>")

lockstep_suites(GpuTests GpuTraining Kernels)
target_link_libraries(GpuTests PRIVATE lockstep::cpu lockstep::gpu_on_host lockstep::sample lockstep::training)

# What scripts/gpu-check runs, at a size that the emulator can bear.
add_executable(GpuCheckOnHost check/Benchmarks.cpp check/GpuCheck.cpp check/Trainings.cpp)
set_target_properties(GpuCheckOnHost PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(GpuCheckOnHost PRIVATE lockstep::conformance lockstep::gpu_on_host lockstep::ocgnn lockstep::tensor)
add_test(NAME GpuCheckConformance COMMAND GpuCheckOnHost conformance multiplySparse)
add_test(NAME GpuCheckTraining COMMAND GpuCheckOnHost training)
add_test(NAME GpuCheckBenchmarks COMMAND GpuCheckOnHost benchmarks 50000)

# Shows that the emulator can fail. A mutant has a copy of one kernel file with `right` changed to `wrong`, which
# the linker prefers to the library's, and passes only if it is caught with this message.
function(lockstep_mutant name file operation right wrong message)
    set(original ${PROJECT_SOURCE_DIR}/gpu/kernels/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
    file(READ ${original} source)
    string(REPLACE "${right}" "${wrong}" source "${source}")
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "@source@" @ONLY)
    add_executable(${name} Mutant.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    target_compile_definitions(${name} PRIVATE LOCKSTEP_OPERATION="${operation}")
    target_link_libraries(${name} PRIVATE lockstep::conformance lockstep::gpu_on_host)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()

lockstep_mutant(BrokenIndex Cells.cu drawZeros
    "rows[from + key" "rows[from + 1 + key" "AddressSanitizer: heap-buffer-overflow")
lockstep_mutant(MissingBarrier TsneForces.cu tsneGradient "__syncthreads()" "(void)0" "The results are wrong")
lockstep_mutant(MissingWarpBarrier Systems.cu weightSystem "__syncwarp()" "(void)0" "The results are wrong|AddressSanitizer")
