#pragma once

// All that the rest of the program sees of the GPU. Without CUDA in the build, no card is ever usable.

#include "core/compute/Backend.h"

namespace lockstep {

/// What a look for the first CUDA card found. Looking starts no context, and never throws.
struct CudaProbe {
    bool hasDriver = false;
    std::string card;     ///< "NVIDIA H100, 79 GB", if it is usable
    std::string obstacle; ///< otherwise why not, and what to do
    std::string identity; ///< of a usable card: differs for another kind of card, and for another driver

    bool isUsable() const { return obstacle.empty(); }
};

CudaProbe probeCuda();

/// Call it on the thread that will use the back end. Throws DeviceError.
std::unique_ptr<Backend> makeCudaBackend();

} // namespace lockstep
