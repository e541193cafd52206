#include "synthesis/instruments/tone.h"

#include "dsp/fft.h"
#include "music/pitch.h"
#include "synthesis/signal.h"

#include <array>
#include <bit>
#include <complex>
#include <ranges>

namespace pitchlens::synthesis {

namespace {

constexpr int taps = 8;
constexpr int phaseBits = 9;
using Kernel = std::array<float, taps>;

/// Windowed sincs that read between the fourth and fifth of eight samples.
const std::vector<Kernel>& kernels() {
    static const std::vector<Kernel> table = [] {
        std::vector<Kernel> rows(1 << phaseBits);
        for (std::size_t phase = 0; phase < rows.size(); ++phase) {
            for (int tap = 0; tap < taps; ++tap) {
                const double x = std::numbers::pi * (tap - 3 - (phase + 0.5) / rows.size());
                rows[phase][tap] = std::sin(x) / x * (0.54 + 0.46 * std::cos(x / 4));
            }
        }
        return rows;
    }();
    return table;
}

float interpolate(const std::int16_t* samples, const Kernel& kernel) {
    Kernel terms;
    for (int tap = 0; tap < taps; ++tap)
        terms[tap] = kernel[tap] * samples[tap];
    return ((terms[0] + terms[4]) + (terms[2] + terms[6])) + ((terms[1] + terms[5]) + (terms[3] + terms[7]));
}

/// The power spectrum of a tone's first half second, read by frequency.
class Spectrum {
public:
    Spectrum(std::span<const float> samples, int rate) {
        const std::size_t start = std::min<std::size_t>(rate / 50, samples.size());
        const std::size_t count = std::min<std::size_t>(rate / 2, samples.size() - start);
        FftBuffer<float> windowed(std::bit_ceil<std::size_t>(rate));
        for (std::size_t n = 0; n < count; ++n)
            windowed[n] = samples[start + n] * smoothStep(std::min(6.0 * n, 2.0 * (count - n)) / count);
        FftBuffer<std::complex<float>> bins(windowed.size() / 2 + 1);
        RealFft(windowed.size())(windowed.data(), bins.data());
        m_hzPerBin = static_cast<double>(rate) / windowed.size();
        for (const std::complex<float> bin : bins)
            m_power.push_back(std::norm(bin));
    }

    struct Band {
        double power = 0;
        double hz = 0; ///< its centre of gravity
    };

    Band band(double lowHz, double highHz) const {
        Band sum;
        const auto last = std::min<std::size_t>(std::lround(highHz / m_hzPerBin), m_power.size() - 1);
        for (std::size_t bin = std::lround(lowHz / m_hzPerBin); bin <= last; ++bin) {
            sum.power += m_power[bin];
            sum.hz += m_power[bin] * bin * m_hzPerBin;
        }
        sum.hz /= std::max(sum.power, 1e-30);
        return sum;
    }

    /// Around a multiple of `hz`: wide enough for vibrato, but clear of the half multiples.
    Band partial(double hz, double multiple) const {
        const double reach = hz * std::min(0.045 * multiple, 0.2) + 1.5;
        return band(hz * multiple - reach, hz * multiple + reach);
    }

private:
    std::vector<float> m_power;
    double m_hzPerBin;
};

} // namespace

std::optional<Tone> makeTone(std::span<const float> samples, int rate, double pitch) {
    const std::size_t block = rate / 40;
    std::vector<double> levels;
    for (std::size_t start = 0; start + block <= samples.size(); start += block)
        levels.push_back(rms(samples.subspan(start, block)));
    const double loudest = levels.empty() ? 0 : std::ranges::max(levels | std::views::take(24));
    if (loudest < 1e-5)
        return std::nullopt;
    const auto blocksAbove = [&](double decibels) {
        const auto above = [&](double level) { return level > loudest * gainFromDecibels(decibels); };
        return levels.rend() - std::find_if(levels.rbegin(), levels.rend(), above);
    };
    samples = samples.first(blocksAbove(-62) * block);
    float peak = 0;
    for (const float sample : samples)
        peak = std::max(peak, std::abs(sample));
    const auto heard = std::ranges::find_if(samples, [&](float x) { return std::abs(x) > 0.4 * loudest; });

    Tone tone{.samples = std::vector<std::int16_t>(samples.size() + 2 * taps),
              .unit = peak / 32767 / loudest,
              .pitch = pitch,
              .onset = static_cast<double>(heard - samples.begin() + taps) / rate,
              .end = static_cast<double>(blocksAbove(-48) * block) / rate};
    const float toInteger = 32767 / peak;
    for (std::size_t n = 0; n < samples.size(); ++n)
        tone.samples[taps + n] = static_cast<std::int16_t>(samples[n] * toInteger);
    return tone;
}

std::optional<double> measurePitch(std::span<const float> samples, int rate, int key) {
    constexpr int partials = 6;
    const Spectrum spectrum(samples, rate);
    double hz = hzFromPitch(key);
    for (int pass = 0; pass < 2; ++pass) {
        double sum = 0;
        double weights = 1e-30;
        for (int multiple = 1; multiple <= partials; ++multiple) {
            const auto [power, centre] = spectrum.partial(hz, multiple);
            sum += power * centre / multiple;
            weights += power;
        }
        hz = sum / weights;
    }
    if (hz == 0 || std::abs(pitchFromHz(hz) - key) > 0.7)
        return std::nullopt;

    // An octave too high leaves the odd partials empty; one too low, or a fifth beside it, fills the gaps.
    double odd = 0;
    double all = 0;
    double between = 0;
    for (int multiple = 1; multiple <= partials; ++multiple) {
        const double power = spectrum.partial(hz, multiple).power;
        all += power;
        odd += multiple % 2 * power;
        between += spectrum.partial(hz, multiple - 0.5).power;
    }
    const bool clear = all > 0.7 * spectrum.band(0.7 * hz, (partials + 0.3) * hz).power &&
                       all > 0.03 * spectrum.band(0, rate).power;
    if (!clear || odd < 0.02 * all || between > 0.06 * all)
        return std::nullopt;
    return pitchFromHz(hz);
}

void playTone(std::span<float> samples, int rate, const Tone& tone, const Touch& touch, Note& note) {
    constexpr int block = 32;
    constexpr double longestLead = 0.02; // seconds of a slow attack that may precede the onset
    constexpr double runOut = 0.15;      // seconds over which the tone's last samples fade
    const double speed = std::exp2((note.pitch - tone.pitch) / 12);
    const double from = tone.onset + std::min(touch.skip, (tone.end - tone.onset) / 4);
    const double life = std::max((tone.end - from) / speed - runOut / 2, 0.05);
    if (note.duration() > life)
        moveOffset(note, note.onset + life);

    const double fadeIn = std::max(touch.fadeIn, tone.onset > longestLead ? 2 * longestLead : 0);
    const double lead =
        std::min({fadeIn > 0 ? fadeIn / 2 : longestLead, (from - 4.0 / rate) / speed, note.onset});
    const double available = (tone.samples.size() - taps) / static_cast<double>(rate);
    const double stop = std::min(note.duration() + 7 * touch.release, (available - from) / speed);
    const auto gainAt = [&](double age) {
        const double decay = touch.damping * age + std::max(age - note.duration(), 0.0) / touch.release;
        return touch.gain * tone.unit * std::exp(-decay) *
               smoothStep((stop - age) / std::min(runOut, stop / 4)) *
               (fadeIn > 0 ? smoothStep((age + lead) / fadeIn) : 1);
    };

    const std::span<float> target = samplesFrom(samples, rate, note.onset - lead);
    const std::vector<Kernel>& table = kernels();
    const float pole = std::exp(-twoPi * touch.corner / rate);
    // Positions count samples with 32 binary places.
    auto position = static_cast<std::uint64_t>(std::max((from - lead * speed) * rate - 3, 0.0) * 0x1p32);
    float gain = gainAt(-lead);
    float smoothed = 0;
    for (std::size_t start = 0; start < target.size(); start += block) {
        const double age = static_cast<double>(start + block) / rate - lead;
        const double ratio =
            note.bend.empty() ? speed : std::exp2((note.pitchAt(note.onset + age) - tone.pitch) / 12);
        const auto step = static_cast<std::uint64_t>(ratio * 0x1p32);
        if (age > stop || ((position + block * step) >> 32) + taps > tone.samples.size())
            break;
        const float slope = (gainAt(age) - gain) / block;
        for (float& sample : target.subspan(start, std::min<std::size_t>(block, target.size() - start))) {
            const Kernel& kernel = table[static_cast<std::uint32_t>(position) >> (32 - phaseBits)];
            smoothed = pole * smoothed + (1 - pole) * interpolate(&tone.samples[position >> 32], kernel);
            sample += gain * smoothed;
            gain += slope;
            position += step;
        }
    }
}

} // namespace pitchlens::synthesis
