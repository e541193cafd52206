#include "dsp/spectral_tuning.h"

#include "dsp/fft.h"
#include "music/pitch.h"

#include <algorithm>
#include <numbers>

namespace pitchlens {
namespace {

constexpr int windowsPerSecond = 4;
constexpr int windowsPerVerdict = 20 * windowsPerSecond;
constexpr int mostVerdicts = 6;
constexpr double lowestHz = 150;   // under it a bin is too wide
constexpr double highestHz = 1500; // over it lie mostly partials that are off the keys
constexpr double leastAgreement = 0.2;
constexpr double turn = 2 * std::numbers::pi;

/// The circular mean of where peaks lie between the keys.
struct Votes {
    std::complex<double> sum;
    double weight = 0;

    void addPeaks(std::span<const std::complex<float>> spectrum) {
        for (int bin = lowestHz / windowsPerSecond; bin < highestHz / windowsPerSecond; ++bin) {
            const double below = std::norm(spectrum[bin - 1]);
            const double power = std::norm(spectrum[bin]);
            const double above = std::norm(spectrum[bin + 1]);
            if (power <= below || power <= above || below * above == 0)
                continue;
            const double lean = 0.5 * std::log(above / below) / std::log(power * power / (below * above));
            sum += std::polar(std::sqrt(power), turn * pitchFromHz((bin + lean) * windowsPerSecond));
            weight += std::sqrt(power);
        }
    }
};

} // namespace

double spectralTuning(MonoReader& audio, int rate) {
    const int size = rate / windowsPerSecond;
    const RealFft fft(size);
    FftBuffer<float> samples(size);
    FftBuffer<std::complex<float>> spectrum(size / 2 + 1);
    std::vector<float> hann(size);
    for (int index = 0; index < size; ++index)
        hann[index] = 1 - std::cos(turn * index / size);

    Votes votes;
    for (int verdict = 0; verdict < mostVerdicts; ++verdict) {
        for (int window = 0; window < windowsPerVerdict && audio.read(samples) == samples.size(); ++window) {
            std::ranges::transform(samples, hann, samples.begin(), std::multiplies());
            fft(samples.data(), spectrum.data());
            votes.addPeaks(spectrum);
        }
        if (std::abs(votes.sum) > leastAgreement * votes.weight)
            return std::arg(votes.sum) / turn;
    }
    return 0;
}

} // namespace pitchlens
