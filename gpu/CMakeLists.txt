option(LOCKSTEP_CUDA "Build the CUDA back end" OFF)
include(Sources.cmake)

if(LOCKSTEP_CUDA)
    lockstep_cuda_layer()
    # clang-tidy does not take nvcc's options. It reads these files as the tests compile them, for the host.
    set_target_properties(lockstep_gpu PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
    lockstep_layer(no_gpu FOLDER gpu SOURCES WithoutCuda.cpp PUBLIC lockstep::compute) # so that it stays sound
else()
    lockstep_layer(gpu FOLDER gpu SOURCES WithoutCuda.cpp PUBLIC lockstep::compute)
endif()
