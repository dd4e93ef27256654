#include "core/io/Limits.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {

std::int64_t mostFileBytes()
{
    // A buffer that doubles holds three times its contents for a moment.
    return std::min<std::int64_t>(memoryAtHand() / 4, 16'000'001'000);
}

void refuseLargeFile(const std::string& name)
{
    throw InputError(
        std::format("{} holds over {} GB, which is the limit for this computer's memory. Leave out "
                    "columns that are not needed, such as the review texts, or export fewer rows.",
                    name, roughly(static_cast<double>(mostFileBytes()) / 1e9)));
}

void refuseLongRow(const std::string& name, int line)
{
    throw InputError(
        std::format("The row at line {} of {} is longer than the limit of {} MB. Check that the file "
                    "has its line breaks, or leave out the column that is so long.",
                    line, name, mostRowBytes / 1'000'000));
}

} // namespace lockstep
