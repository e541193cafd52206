#include "dsp/fft.h"

#include <fftw3.h>

#include <mutex>

namespace pitchlens {
namespace {

std::mutex plannerMutex; // of FFTW's functions, only those that execute a plan are thread-safe

// A measured plan would take longer to make than most jobs last, and differ from run to run.
constexpr unsigned planning = FFTW_ESTIMATE | FFTW_PRESERVE_INPUT;

fftwf_complex* forFftw(const std::complex<float>* values) {
    return reinterpret_cast<fftwf_complex*>(const_cast<std::complex<float>*>(values));
}

} // namespace

void DestroyFftPlan::operator()(fftwf_plan_s* plan) const {
    const std::scoped_lock lock(plannerMutex);
    fftwf_destroy_plan(plan);
}

RealFft::RealFft(int size) {
    FftBuffer<float> samples(size);
    FftBuffer<std::complex<float>> spectrum(size / 2 + 1);
    const std::scoped_lock lock(plannerMutex);
    m_plan.reset(fftwf_plan_dft_r2c_1d(size, samples.data(), forFftw(spectrum.data()), planning));
}

void RealFft::operator()(const float* samples, std::complex<float>* spectrum) const {
    fftwf_execute_dft_r2c(m_plan.get(), const_cast<float*>(samples), forFftw(spectrum));
}

InverseFft::InverseFft(int size) {
    FftBuffer<std::complex<float>> spectrum(size);
    FftBuffer<std::complex<float>> samples(size);
    const std::scoped_lock lock(plannerMutex);
    m_plan.reset(
        fftwf_plan_dft_1d(size, forFftw(spectrum.data()), forFftw(samples.data()), FFTW_BACKWARD, planning));
}

void InverseFft::operator()(const std::complex<float>* spectrum, std::complex<float>* samples) const {
    fftwf_execute_dft(m_plan.get(), forFftw(spectrum), forFftw(samples));
}

SquareFft::SquareFft(int size) {
    FftBuffer<float> values(size * size);
    FftBuffer<std::complex<float>> spectrum(size * (size / 2 + 1));
    const std::scoped_lock lock(plannerMutex);
    m_forward.reset(fftwf_plan_dft_r2c_2d(size, size, values.data(), forFftw(spectrum.data()), planning));
    m_backward.reset(
        fftwf_plan_dft_c2r_2d(size, size, forFftw(spectrum.data()), values.data(), FFTW_ESTIMATE));
}

void SquareFft::forward(const float* values, std::complex<float>* spectrum) const {
    fftwf_execute_dft_r2c(m_forward.get(), const_cast<float*>(values), forFftw(spectrum));
}

void SquareFft::backward(std::complex<float>* spectrum, float* values) const {
    fftwf_execute_dft_c2r(m_backward.get(), forFftw(spectrum), values);
}

} // namespace pitchlens
