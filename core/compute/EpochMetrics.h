#pragma once

#include "core/compute/Backend.h"

#include <stdexcept>

namespace lockstep {

/// The numbers that an epoch measures. They gather in the back end's memory and come back together, so that
/// an epoch waits for its device once.
class EpochMetrics {
public:
    EpochMetrics(Backend& backend, int capacity)
        : m_backend(backend), m_device(backend.zeros<double>(capacity))
    {
    }

    /// Room for so many numbers, which start at 0.
    Reading add(int count = 1)
    {
        if (m_used + count > m_device.size())
            throw std::logic_error("There are more readings than were declared.");
        return m_device.data() + std::exchange(m_used, m_used + count);
    }

    void fetch() { m_host = m_backend.download(m_device); }
    /// As of the last fetch().
    double operator[](const double* reading) const { return m_host[reading - m_device.data()]; }

private:
    Backend& m_backend;
    Buffer<double> m_device;
    std::vector<double> m_host;
    std::size_t m_used = 0;
};

} // namespace lockstep
