#pragma once

// Our own inner loops are compiled for AVX2 whatever the build is for, and called only where it is present.

#ifdef __x86_64__
#define WITH_AVX2 [[gnu::target("avx2,fma")]]
#else
#define WITH_AVX2
#endif

namespace pitchlens {

constexpr int lanes = 8;

/// It needs no alignment, so it may be laid over any floats.
using FloatLanes = float __attribute__((vector_size(lanes * sizeof(float)), aligned(alignof(float))));

inline bool hasAvx2() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

} // namespace pitchlens
