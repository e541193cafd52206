#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

struct fftwf_plan_s;

namespace pitchlens {

/// Aligns storage as FFTW's vector code needs it.
template <typename Value>
struct FftAllocator {
    using value_type = Value;
    static constexpr std::align_val_t alignment{64};

    Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), alignment));
    }
    void deallocate(Value* values, std::size_t) { ::operator delete(values, alignment); }
    bool operator==(const FftAllocator&) const = default;
};

template <typename Value>
using FftBuffer = std::vector<Value, FftAllocator<Value>>;

struct DestroyFftPlan {
    void operator()(fftwf_plan_s* plan) const;
};

// All transforms are unscaled, repeat exactly from run to run, and may serve several threads at once.
// Their arrays must not overlap, and start a multiple of 64 bytes into an FftBuffer.

/// From `size` real samples to the size / 2 + 1 frequencies from 0 to half the sample rate.
class RealFft {
public:
    explicit RealFft(int size);
    void operator()(const float* samples, std::complex<float>* spectrum) const;

private:
    std::unique_ptr<fftwf_plan_s, DestroyFftPlan> m_plan;
};

/// From `size` frequencies to `size` complex samples.
class InverseFft {
public:
    explicit InverseFft(int size);
    void operator()(const std::complex<float>* spectrum, std::complex<float>* samples) const;

private:
    std::unique_ptr<fftwf_plan_s, DestroyFftPlan> m_plan;
};

/// Between `size` × `size` real values and their `size` × (size / 2 + 1) frequencies.
class SquareFft {
public:
    explicit SquareFft(int size);
    void forward(const float* values, std::complex<float>* spectrum) const;

    /// It spoils `spectrum`.
    void backward(std::complex<float>* spectrum, float* values) const;

private:
    std::unique_ptr<fftwf_plan_s, DestroyFftPlan> m_forward;
    std::unique_ptr<fftwf_plan_s, DestroyFftPlan> m_backward;
};

} // namespace pitchlens
