#pragma once

// These types hold arrays and matrices in a back end's memory, which may be a GPU's.

#include "core/base/Matrix.h"

#include <cstddef>
#include <memory>
#include <span>

namespace lockstep {

using DeviceMemory = std::unique_ptr<void, void (*)(void*)>;

/// An array in a back end's memory. Only that back end may look behind data() and span().
template <typename T>
class Buffer {
public:
    Buffer() = default;
    Buffer(DeviceMemory memory, std::size_t size) : m_memory(std::move(memory)), m_size(size) {}

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    T* data() { return static_cast<T*>(m_memory.get()); }
    const T* data() const { return static_cast<const T*>(m_memory.get()); }
    std::span<T> span() { return {data(), m_size}; }
    std::span<const T> span() const { return {data(), m_size}; }

private:
    DeviceMemory m_memory{nullptr, nullptr};
    std::size_t m_size = 0;
};

/// A row-major matrix in a back end's memory.
struct DeviceMatrix {
    int rows = 0;
    int columns = 0;
    Buffer<float> values;

    float* row(int index) { return values.data() + area(index, columns); }
    const float* row(int index) const { return values.data() + area(index, columns); }
};

/// A SparseMatrix in a back end's memory.
struct DeviceSparse {
    Buffer<int> offsets;
    Buffer<int> columns;
    Buffer<float> values;

    int size() const { return static_cast<int>(offsets.size()) - 1; }
};

} // namespace lockstep
