#pragma once

#include "dsp/fft.h"
#include "embedding/matrix.h"

#include <optional>

namespace pitchlens {

/// t-SNE's repulsion between all pairs of points, in time linear in their number.
///
/// It is the slope of one potential, the sum of 1 / (1 + distance²). So the points are spread over a mesh by
/// cubic B-splines, the mesh is convolved with that kernel by FFT, and the splines' derivatives read the
/// slope.
class Repulsion {
public:
    /// For each point, Σ (its place - another's) / (1 + distance²)², over the kernel's sum for all pairs.
    void operator()(std::span<const Place> places, std::span<Place> forces);

private:
    void useMesh(int size, float spacing);

    int m_size =
        0; ///< nodes along a side; the points cover at most half, so that the convolution does not wrap
    float m_spacing = 0;
    std::optional<SquareFft> m_fft;
    FftBuffer<float> m_mesh;
    FftBuffer<std::complex<float>> m_spectrum;
    std::vector<float> m_kernel; ///< its spectrum, which is real
};

} // namespace pitchlens
