#pragma once

// This file has Lockstep's seeded random numbers, which are the same on the CPU and the GPU and for any
// number of threads.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>
#include <utility>
#include <vector>

// Marks a function that kernels call too.
#ifdef __CUDACC__
#define LOCKSTEP_ANYWHERE __host__ __device__
#else
#define LOCKSTEP_ANYWHERE
#endif

namespace lockstep {

/// Counter-based random numbers: a draw depends only on the key and the counter, so every back end and
/// thread count draws the same.
class RandomKey {
public:
    constexpr explicit RandomKey(std::uint64_t seed = 0) : m_state(mix(seed)) {}

    /// An independent key, for one iteration or one purpose.
    constexpr RandomKey fork(std::uint64_t number) const { return RandomKey(~bits(number)); }
    constexpr RandomKey fork(std::string_view purpose) const
    {
        RandomKey key = *this;
        for (const char letter : purpose)
            key = key.fork(static_cast<unsigned char>(letter));
        return key;
    }

    constexpr std::uint64_t bits(std::uint64_t counter) const
    {
        return mix(m_state + (counter + 1) * 0x9E3779B97F4A7C15U);
    }
    /// In [0, 1).
    constexpr float uniform(std::uint64_t counter) const
    {
        return static_cast<float>(bits(counter) >> 40U) * 0x1p-24F;
    }
    /// In [0, bound).
    constexpr int below(std::uint64_t counter, int bound) const
    {
        return static_cast<int>(((bits(counter) >> 32U) * static_cast<std::uint64_t>(bound)) >> 32U);
    }

private:
    /// The SplitMix64 finaliser (Steele, Lea and Flood 2014).
    static constexpr std::uint64_t mix(std::uint64_t x)
    {
        x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
        x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
        return x ^ (x >> 31U);
    }

    std::uint64_t m_state;
};

/// A key's draws in sequence, for serial code. Unlike those of <random>, they do not depend on the
/// standard library in use.
class RandomStream {
public:
    constexpr explicit RandomStream(RandomKey key) : m_key(key) {}

    constexpr double uniform() { return static_cast<double>(m_key.bits(m_counter++) >> 11U) * 0x1p-53; }
    float uniform(float low, float high) { return low + (high - low) * m_key.uniform(m_counter++); }
    int below(int bound) { return m_key.below(m_counter++, bound); }
    bool chance(double probability) { return uniform() < probability; }
    LOCKSTEP_ANYWHERE double exponential() { return -std::log(1 - uniform()); }
    LOCKSTEP_ANYWHERE double normal()
    {
        const double length = std::sqrt(2 * exponential());
        return length * std::cos(2 * std::numbers::pi * uniform());
    }

    template <typename T>
    void shuffle(std::vector<T>& values)
    {
        for (auto left = static_cast<int>(values.size()); left > 1; --left)
            std::swap(values[left - 1], values[below(left)]);
    }

private:
    RandomKey m_key;
    std::uint64_t m_counter = 0;
};

} // namespace lockstep
