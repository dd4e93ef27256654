# A project of its own, for scripts/gpu-check. It needs a compiler, CMake and the CUDA toolkit, and nothing else.
cmake_minimum_required(VERSION 3.25)
project(GpuCheck LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
include(${top}/cmake/Layer.cmake)
include(${top}/gpu/Sources.cmake)

file(GLOB checks CONFIGURE_DEPENDS RELATIVE ${top}/core ${top}/core/compute/conformance/*.cpp)
lockstep_layer(compute FOLDER core
    SOURCES base/Matrix.cpp compute/Backend.cpp ${checks}
            # The training loops, which it checks and times.
            graph/Graph.cpp graph/Labels.cpp graph/ReviewTensor.cpp log/ReviewLog.cpp project/Run.cpp
            network/Fitting.cpp network/Layer.cpp network/Layers.cpp network/Network.cpp
            ocgnn/Anchor.cpp ocgnn/Ocgnn.cpp
            tensor/CellSampler.cpp tensor/CpChain.cpp tensor/CpFactors.cpp tensor/CpTargets.cpp tensor/LogisticCp.cpp
            tensor/Posterior.cpp tensor/RankPrior.cpp)
lockstep_cuda_layer()

add_executable(GpuCheck Benchmarks.cpp GpuCheck.cpp Trainings.cpp)
target_link_libraries(GpuCheck PRIVATE lockstep::gpu)
