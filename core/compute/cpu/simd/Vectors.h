// What this folder's loops share. They are compiled for several instruction sets and chosen at run time, so
// this header is read once for each set.
#if defined(LOCKSTEP_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef LOCKSTEP_VECTORS
#undef LOCKSTEP_VECTORS
#else
#define LOCKSTEP_VECTORS
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace lockstep::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
inline constexpr hn::CappedTag<T, 16> tagOf;
inline constexpr auto tag = tagOf<float>;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
using Vector = hn::Vec<decltype(tag)>;

HWY_INLINE Vector all(float value)
{
    return hn::Set(tag, value);
}

/// So many whole vectors of a row.
template <int Count>
struct Whole {
    static constexpr int count = Count;
    int column = 0;

    HWY_INLINE Vector load(const float* row, int vector = 0) const
    {
        return hn::LoadU(tag, row + column + std::ptrdiff_t{vector} * lanes);
    }
    template <typename V, typename T>
    HWY_INLINE void store(V values, T* row, int vector = 0) const
    {
        hn::StoreU(values, tagOf<T>, row + column + std::ptrdiff_t{vector} * lanes);
    }
};

/// What is left of a row after those. Masked stores are too slow on some processors to serve for all of it.
struct Rest {
    static constexpr int count = 1;
    int column = 0;
    int size = 0;

    HWY_INLINE Vector load(const float* row, int /*vector*/ = 0) const
    {
        return hn::LoadN(tag, row + column, size);
    }
    template <typename V, typename T>
    HWY_INLINE void store(V values, T* row, int /*vector*/ = 0) const
    {
        hn::StoreN(values, tagOf<T>, row + column, size);
    }
};

/// Calls `visit(part)` on a row of this width, in parts of up to `Most` vectors.
template <int Most = 1, typename Visit>
HWY_INLINE void forParts(int width, const Visit& visit, int column = 0)
{
    for (; column + Most * lanes <= width; column += Most * lanes)
        visit(Whole<Most>{column});
    if constexpr (Most > 1)
        forParts<Most / 2>(width, visit, column);
    else if (column < width)
        visit(Rest{column, width - column});
}

/// A vector of zeros for each of a part's.
template <int Count>
HWY_INLINE std::array<Vector, Count> zeros()
{
    std::array<Vector, Count> vectors;
    for (Vector& vector : vectors)
        vector = hn::Zero(tag);
    return vectors;
}

HWY_INLINE void prefetch(const float* row, int width)
{
    constexpr int floatsPerLine = 16;
    for (int column = 0; column < width; column += floatsPerLine)
        hwy::Prefetch(row + column);
}

} // namespace lockstep::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
