# The CUDA back end's sources, for the program, for the host emulator of the tests, and for gpu-check.
set(LOCKSTEP_CUDA_HOST Blas.cpp Cuda.cpp CudaBackend.cpp Stream.cpp)
set(LOCKSTEP_CUDA_KERNELS
    kernels/Cells.cu kernels/RowSteps.cu kernels/Neighbourhoods.cu kernels/Neighbours.cu kernels/Networks.cu
    kernels/Sort.cu kernels/SparseProduct.cu kernels/Spheres.cu kernels/Statistics.cu kernels/Systems.cu
    kernels/TsneForces.cu)

# Adds lockstep::gpu with CUDA. The runtime is linked statically and cuBLAS is loaded on demand, so a program
# starts where neither is installed.
macro(lockstep_cuda_layer)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
        set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90) # the last with PTX, for later cards
    endif()
    enable_language(CUDA)
    set(CMAKE_CUDA_STANDARD 20)
    set(CMAKE_CUDA_EXTENSIONS OFF)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # Debian 12's CMake does not know that nvcc has it
    find_package(CUDAToolkit REQUIRED)

    lockstep_layer(gpu FOLDER gpu
        SOURCES ${LOCKSTEP_CUDA_HOST} ${LOCKSTEP_CUDA_KERNELS}
        PUBLIC lockstep::compute
        PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
    target_compile_options(lockstep_gpu PRIVATE
        $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda --expt-relaxed-constexpr -lineinfo>)
    # By its name and not its path, so that a copy of the program finds the machine's own.
    target_compile_definitions(lockstep_gpu PRIVATE LOCKSTEP_CUBLAS="libcublas.so.${CUDAToolkit_VERSION_MAJOR}")
    file(REAL_PATH ${CUDA_cublas_LIBRARY} cublas) # conda links it into a folder that also has a libstdc++
    cmake_path(GET cublas PARENT_PATH cublas_folder)
    target_link_options(lockstep_gpu INTERFACE LINKER:-rpath,${cublas_folder})
endmacro()
