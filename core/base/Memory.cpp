#include "core/base/Memory.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <sys/resource.h>
#include <unistd.h>

#include <format>
#include <fstream>

namespace lockstep {

std::int64_t memoryAtHand()
{
    std::int64_t bytes = std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
    if (std::int64_t contained = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> contained)
        bytes = std::min(bytes, contained);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = static_cast<std::int64_t>(std::min<rlim_t>(bytes, limit.rlim_cur));
    return bytes;
}

void requireMemoryFor(std::int64_t bytes, const std::string& purpose, const std::string& advice)
{
    if (const std::int64_t atHand = memoryAtHand(); bytes > atHand)
        throw InputError(std::format("{} takes at least {} GB of memory, and this computer has {} GB. {}",
                                     purpose, roughly(static_cast<double>(bytes) / 1e9),
                                     roughly(static_cast<double>(atHand) / 1e9), advice));
}

} // namespace lockstep
