#include "synthesis/instruments/harmonics.h"

#include "music/pitch.h"
#include "synthesis/signal.h"

#include <array>
#include <complex>

namespace pitchlens::synthesis {

namespace {

constexpr std::size_t mostHarmonics = 96;
constexpr std::size_t lanes = 16;
using Amplitudes = std::array<float, mostHarmonics>;
using Lanes = std::array<float, lanes>;

/// Sums sin(kθ) for some angles at once, by sin((k + 1)θ) = 2 cos θ sin(kθ) - sin((k - 1)θ).
Lanes sumHarmonics(Lanes sine, const Lanes& twiceCosine, const Lanes& blend, std::span<const float> from,
                   const Amplitudes& to) {
    Lanes previous{};
    Lanes sum{};
    for (std::size_t k = 0; k < from.size(); ++k) {
        const float start = from[k];
        const float change = to[k] - start;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sum[lane] += (start + change * blend[lane]) * sine[lane];
            const float next = twiceCosine[lane] * sine[lane] - previous[lane];
            previous[lane] = sine[lane];
            sine[lane] = next;
        }
    }
    return sum;
}

/// Returns how many harmonics sound.
std::size_t shapeHarmonics(Amplitudes& amplitudes, double room, double level, std::size_t frame,
                           const Timbre& timbre) {
    amplitudes.fill(0);
    if (level < 1e-4)
        return 0;
    const std::span<float> sounding = std::span(amplitudes).first(std::min<std::size_t>(room, mostHarmonics));
    timbre(frame, sounding);
    scale(sounding, level / (rms(sounding) * std::sqrt(sounding.size() / 2.0) + 1e-20));
    // Mixed signs keep the wave from being a train of spikes, and the top harmonic fades in as pitch falls.
    constexpr std::uint64_t signs = 0x9e3779b97f4a7c14;
    for (std::size_t k = 0; k < sounding.size(); ++k)
        sounding[k] *= (signs >> k % 64 & 1 ? -1 : 1) * std::min(1.0, room - k - 1);
    return sounding.size();
}

} // namespace

std::span<float> frameSamples(std::span<float> samples, int rate, std::size_t frame) {
    const std::size_t start = std::min(frame * rate / controlRate, samples.size());
    return samples.subspan(start, std::min((frame + 1) * rate / controlRate, samples.size()) - start);
}

void addHarmonics(std::span<float> samples, int rate, std::span<const float> pitch,
                  std::span<const float> level, const Timbre& timbre) {
    Amplitudes from{};
    Amplitudes to{};
    std::size_t countBefore = 0;
    std::complex<double> phase = 1;
    for (std::size_t frame = 0; frame + 1 < pitch.size(); ++frame, from = to) {
        const double room = 0.49 * rate / hzFromPitch(pitch[frame + 1]);
        const std::size_t count = shapeHarmonics(to, room, level[frame + 1], frame + 1, timbre);
        const auto sounding = std::span(from).first(std::max(count, std::exchange(countBefore, count)));
        if (sounding.empty())
            continue;
        const std::complex<double> turn =
            std::polar(1.0, twoPi * hzFromPitch((pitch[frame] + pitch[frame + 1]) / 2) / rate);
        const std::span<float> target = frameSamples(samples, rate, frame);
        for (std::size_t start = 0; start < target.size(); start += lanes) {
            const std::size_t used = std::min(lanes, target.size() - start);
            Lanes sine{};
            Lanes twiceCosine{};
            Lanes blend{};
            for (std::size_t lane = 0; lane < used; ++lane, phase *= turn) {
                sine[lane] = phase.imag();
                twiceCosine[lane] = 2 * phase.real();
                blend[lane] = static_cast<float>(start + lane) / target.size();
            }
            addScaled(target.subspan(start), sumHarmonics(sine, twiceCosine, blend, sounding, to), 1);
        }
    }
}

} // namespace pitchlens::synthesis
