#include "dsp/filter_bank.h"

#include "dsp/fft.h"
#include "music/pitch.h"
#include "support/parallel.h"
#include "support/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

namespace pitchlens {
namespace {

constexpr std::size_t mostPeaks = 8;
constexpr double peakRange = 0.01;        // of the highest power
constexpr double peakSeparation = 2;      // semitones; nearer ones are side lobes
constexpr double harmonicTolerance = 0.5; // semitones
constexpr int highestHarmonic = 10;
constexpr double smallTap = 0.01;

double decibelsOf(double power) {
    return 10 * std::log10(std::max(power, 1e-30));
}

int harmonicOf(double hz, double fundamental) {
    const int harmonic = std::max(1, static_cast<int>(std::lround(hz / fundamental)));
    const bool fits = std::abs(12 * std::log2(hz / (harmonic * fundamental))) < harmonicTolerance;
    return fits && harmonic <= highestHarmonic ? harmonic : 0;
}

/// The fundamental is a peak, or a half or a third of one. High harmonics count less, as any peak is one.
void numberHarmonics(std::vector<FilterPeak>& peaks) {
    double best = 0, fundamental = 1;
    for (const FilterPeak& candidate : peaks) {
        for (const int divisor : {1, 2, 3}) {
            double explained = 0;
            for (const FilterPeak& peak : peaks)
                if (const int harmonic = harmonicOf(peak.hz, candidate.hz / divisor); harmonic > 0)
                    explained += std::pow(10, peak.decibels / 20) * std::pow(harmonic, -0.3);
            if (explained > best) {
                best = explained;
                fundamental = candidate.hz / divisor;
            }
        }
    }
    for (FilterPeak& peak : peaks)
        peak.harmonic = harmonicOf(peak.hz, fundamental);
}

/// `powers` starts at 0 Hz.
std::vector<FilterPeak> peaksOf(std::span<const float> powers, double hzPerBin) {
    const double least = peakRange * std::ranges::max(powers);
    std::vector<FilterPeak> all, kept;
    for (std::size_t bin = 1; bin + 1 < powers.size(); ++bin)
        if (powers[bin] > least && powers[bin] > powers[bin - 1] && powers[bin] >= powers[bin + 1])
            all.push_back({bin * hzPerBin, decibelsOf(powers[bin])});
    std::ranges::sort(all, std::greater(), &FilterPeak::decibels);
    for (const FilterPeak& peak : all) {
        const auto isNear = [&](const FilterPeak& other) {
            return std::abs(12 * std::log2(peak.hz / other.hz)) < peakSeparation;
        };
        if (kept.size() < mostPeaks && std::ranges::none_of(kept, isNear))
            kept.push_back(peak);
    }
    std::ranges::sort(kept, {}, &FilterPeak::hz);
    numberHarmonics(kept);
    return kept;
}

/// In bins, between the interpolated crossings.
double halfPowerWidth(std::span<const float> powers) {
    const std::int64_t top = std::ranges::max_element(powers) - powers.begin();
    const double half = powers[top] / 2;
    double width = 0;
    for (const int way : {-1, 1}) {
        for (std::int64_t bin = top; half > 0 && bin + way >= 0 && bin + way < std::ssize(powers);
             bin += way) {
            const bool crosses = powers[bin + way] < half;
            width += crosses ? (powers[bin] - half) / (powers[bin] - powers[bin + way]) : 1;
            if (crosses)
                break;
        }
    }
    return width;
}

FilterAnalysis analyse(const Taps& taps, const InverseFft& fft, std::size_t size, int rate) {
    FftBuffer<std::complex<float>> padded(size), spectrum(size);
    std::ranges::transform(taps, padded.begin(),
                           [](std::complex<float> tap) { return conj(tap); }); // for a forward FFT
    fft(padded.data(), spectrum.data());
    std::vector<float> powers(size);
    for (std::size_t bin = 0; bin < size; ++bin)
        powers[(bin + size / 2) % size] = norm(spectrum[bin]);

    const auto positive = std::span(powers).subspan(size / 2);
    const double hzPerBin = static_cast<double>(rate) / size;
    double moment = 0, mass = 1e-30;
    for (std::size_t bin = 0; bin < positive.size(); ++bin) {
        moment += bin * hzPerBin * std::sqrt(positive[bin]);
        mass += std::sqrt(positive[bin]);
    }
    const auto sizeOf = [](std::complex<float> tap) { return std::abs(tap.real()); };
    const double small = smallTap * sizeOf(std::ranges::max(taps, {}, sizeOf));
    FilterAnalysis analysis{
        .response = std::vector<float>(size),
        .centroid = moment / mass,
        .bandwidth = halfPowerWidth(positive) * hzPerBin,
        .analyticity = std::accumulate(positive.begin(), positive.end(), 0.0) /
                       std::accumulate(powers.begin(), powers.end(), 1e-30),
        .sparsity =
            std::ranges::count_if(taps, [&](std::complex<float> tap) { return sizeOf(tap) <= small; }) /
            static_cast<double>(taps.size()),
        .peaks = peaksOf(positive, hzPerBin)};
    std::ranges::transform(powers, analysis.response.begin(),
                           [](float power) { return 10 * std::log10(power + 1e-30F); });
    return analysis;
}

} // namespace

std::string FilterPeak::label() const {
    return keyName(std::max(0, nearestKey(pitchFromHz(hz)))) +
           (harmonic > 0 ? " ×" + std::to_string(harmonic) : "");
}

BankAnalysis analyseBank(FilterBank bank) {
    const std::size_t size = std::bit_ceil(4 * bank.filters.front().size());
    const InverseFft fft(static_cast<int>(size));
    std::vector<FilterAnalysis> filters(bank.filters.size());
    parallelFor(filters.size(), [&](std::size_t index) {
        filters[index] = analyse(bank.filters[index], fft, size, bank.rate);
        filters[index].filter = index;
    });
    float highest = -INFINITY;
    for (const FilterAnalysis& filter : filters)
        highest = std::max(highest, std::ranges::max(filter.response));
    for (FilterAnalysis& filter : filters) {
        for (float& decibels : filter.response)
            decibels = std::max(decibels - highest, FilterAnalysis::floor);
        for (FilterPeak& peak : filter.peaks)
            peak.decibels -= highest;
    }
    std::ranges::stable_sort(filters, {}, &FilterAnalysis::centroid);
    return {std::move(bank), std::move(filters)};
}

std::string summaryOf(const BankAnalysis& analysis) {
    const auto median = [&](double FilterAnalysis::* measure) {
        std::vector<double> values(analysis.filters.size());
        std::ranges::transform(analysis.filters, values.begin(), measure);
        std::ranges::sort(values);
        return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    };
    return fmt::format(
        "{} filters of {} taps; medians: bandwidth {:.1f} Hz, {:.1f} % analytic, {:.1f} % sparse",
        analysis.filters.size(), analysis.bank.filters.front().size(), median(&FilterAnalysis::bandwidth),
        100 * median(&FilterAnalysis::analyticity), 100 * median(&FilterAnalysis::sparsity));
}

std::vector<float> soundOfFilter(const Taps& taps, int rate) {
    constexpr float peak = 0.3F;
    const auto level = [](std::span<float> part) {
        const float largest =
            std::abs(std::ranges::max(part, {}, [](float sample) { return std::abs(sample); }));
        for (float& sample : part)
            sample *= peak / std::max(largest, 1e-20F);
    };
    std::vector<float> real(taps.size());
    std::ranges::transform(taps, real.begin(), [](std::complex<float> tap) { return tap.real(); });
    level(real);
    std::vector<float> sound = real;
    sound.resize(std::max<std::size_t>(2 * rate, 3 * taps.size() + rate));
    const auto noisy = std::span(sound).subspan(taps.size() + rate / 4);
    Random random(0);
    for (std::size_t start = 0; start + taps.size() < noisy.size(); start += random.integer(1, 8)) {
        const auto push = static_cast<float>(random.normal());
        for (std::size_t tap = 0; tap < taps.size(); ++tap)
            noisy[start + tap] += push * real[tap];
    }
    level(noisy);
    return sound;
}

} // namespace pitchlens
