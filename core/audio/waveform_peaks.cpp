#include "audio/waveform_peaks.h"

#include "audio/audio_reader.h"

#include <algorithm>
#include <cmath>

namespace pitchlens {
namespace {

constexpr std::int64_t wantedSlices = 4096;
constexpr std::int64_t shortestSlice = 256; // samples
constexpr std::int64_t longestSlice = 1 << 18;
constexpr std::size_t slicesPerReport = 128;

/// Of the loudest channel.
WaveformPeaks::Slice measureSlice(std::span<const float> samples, int channels) {
    const double length = static_cast<double>(samples.size()) / channels;
    WaveformPeaks::Slice slice;
    for (int channel = 0; channel < channels; ++channel) {
        float lowest = samples[channel];
        float highest = lowest;
        double sum = 0;
        double squares = 0;
        for (std::size_t index = channel; index < samples.size(); index += channels) {
            const float sample = samples[index];
            lowest = std::min(lowest, sample);
            highest = std::max(highest, sample);
            sum += sample;
            squares += sample * sample;
        }
        const double variance = std::max(0.0, (squares - sum * sum / length) / length);
        slice.peak = std::max(slice.peak, (highest - lowest) / 2);
        slice.rms = std::max(slice.rms, static_cast<float>(std::sqrt(variance)));
    }
    return slice;
}

} // namespace

WaveformPeaks measurePeaks(const std::filesystem::path& path,
                           const std::function<void(const WaveformPeaks&)>& onPartial, const Job& job) {
    const auto reader = openAudio(path);
    const AudioInfo info = reader->info();
    const std::int64_t sliceLength = std::clamp(info.length / wantedSlices, shortestSlice, longestSlice);
    WaveformPeaks peaks{.sliceSeconds = static_cast<double>(sliceLength) / info.rate};
    std::vector<float> block(sliceLength * info.channels);
    std::int64_t position = 0;
    while (const std::size_t length = reader->read(block)) {
        job.throwIfStopped();
        position += length;
        peaks.seconds = static_cast<double>(position) / info.rate;
        peaks.slices.push_back(measureSlice(std::span(block).first(length * info.channels), info.channels));
        if (peaks.slices.size() % slicesPerReport == 0)
            onPartial(peaks);
    }
    if (const auto warning = reader->warning())
        job.warn(*warning);
    return peaks;
}

} // namespace pitchlens
