#include "core/base/Claim.h"

#include "core/base/Random.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <format>
#include <utility>

namespace lockstep {
namespace {

constexpr int cautiously = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

bool isStillAt(int descriptor, const std::filesystem::path& path)
{
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

} // namespace

std::filesystem::path Claim::pathIn(const std::filesystem::path& folder, std::string_view key)
{
    return folder / std::format("{}{:016x}{}", namePrefix, RandomKey().fork(key).bits(0), ending);
}

bool Claim::isTaken(const std::filesystem::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | cautiously);
    if (file < 0)
        return false;
    flock lock{.l_type = F_WRLCK};
    const bool isLocked = fcntl(file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(file);
    return isLocked;
}

Claim::Claim(std::filesystem::path path) : m_path(std::move(path))
{
    // Its last holder may remove the file between the opening and the locking.
    while (!isHeld()) {
        const int file = open(m_path.c_str(), O_RDWR | O_CREAT | cautiously, 0666);
        if (file < 0)
            throw std::system_error(errno, std::generic_category());
        // A lock of this kind belongs to the descriptor, so it keeps out this process's other threads too.
        flock lock{.l_type = F_WRLCK};
        if (fcntl(file, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES)) {
            close(file);
            return;
        }
        if (isStillAt(file, m_path))
            m_descriptor = file;
        else
            close(file);
    }
}

Claim::~Claim()
{
    if (!isHeld())
        return;
    unlink(m_path.c_str());
    close(m_descriptor);
}

} // namespace lockstep
