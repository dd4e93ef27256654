#pragma once

// This file turns the user's choice of device into the CPU and GPU back ends that models train on.

#include "core/training/Training.h"
#include <filesystem>

namespace lockstep {

/// Where a program that uses a GPU lies, and where it keeps its own files.
struct Installation {
    std::filesystem::path binary; ///< a card is checked again whenever this changes
    std::filesystem::path dataFolder;
};

/// The back ends behind "auto", "cpu" or "cuda". Make them on the thread that will use them.
class Devices {
public:
    /// `say` hears why "auto" passes over a GPU, now or later. Throws InputError if "cuda" cannot be used.
    Devices(const std::string& choice, const Installation& installation,
            std::function<void(const std::string&)> say);

    Backends backends() const;

    /// What the choice leads to, without starting a GPU. Throws InputError as above.
    static std::string describe(const std::string& choice);

private:
    std::function<void(const std::string&)> m_say;
    std::unique_ptr<Backend> m_cuda;
    std::unique_ptr<Backend> m_cpu;
};

} // namespace lockstep
