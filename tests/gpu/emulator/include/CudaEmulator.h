#pragma once

// The emulator is stricter than a GPU, so that what would fail there now and then fails here every time:
//  - Device memory is out of bounds to the host, and new or shared memory is full of NaNs.
//  - Each thread runs as far as it can before the next starts, forwards in one block and backwards in the
//  next.
//  - A warp that does not reach a shuffle or a barrier together is a launch failure.
//  - Waiting, allocating or copying to or from the host spoils a graph's capture.

#include <cuda_runtime.h>

namespace emulator {

/// The pretended machine. Tests set the first part, and read the second.
struct Machine {
    int driverVersion = CUDART_VERSION;
    int cards = 1;
    int capability = 90;
    std::size_t memory = std::size_t{1} << 30U;
    long launchesUntilFailure = -1; ///< after it, every call fails, as after a real fault

    bool hasFailed = false;
    std::size_t used = 0;
    std::size_t mostUsed = 0;
    std::size_t bytesDownloaded = 0;
    int allocations = 0;
    int waits = 0;
    int launches = 0; ///< by the host, where a graph counts as one
};

Machine& machine();

} // namespace emulator
