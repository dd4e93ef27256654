// What libFuzzer calls. LOCKSTEP_TARGET names the target.

#include "tests/fuzz/Targets.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    lockstep::fuzz::LOCKSTEP_TARGET({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
