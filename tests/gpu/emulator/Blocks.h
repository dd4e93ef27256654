#pragma once

#include <cuda_runtime.h>

namespace emulator {

/// Runs `thread` once for each thread of the grid. False if a block's threads did not keep together.
bool runGrid(const cudaLaunchConfig_t& config, const std::function<void()>& thread);

} // namespace emulator
