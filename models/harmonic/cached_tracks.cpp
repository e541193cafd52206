#include "harmonic/cached_tracks.h"

#include "harmonic/features.h"
#include "inference/chunk_source.h"
#include "runs/training_data.h"

namespace pitchlens::harmonic {
namespace {

// A cached frame holds the spectra and then the loudness, each a byte in steps of half a decibel.
constexpr int spectraBytes = spectrumCount * binCount;
constexpr int frameBytes = spectraBytes + 1;
constexpr double stepsPerNeper = 40 / std::numbers::ln10;
constexpr double fullScaleStep = 250;
constexpr int framesPerChunk = 2048;

void computeFeatures(const FeatureSource& source, const FrameWriter& write) {
    static const Spectra spectra;
    const int margin = static_cast<int>(spectra.reach());
    MonoReader audio(source.audio, frameGrid.rate, source.channel);
    ChunkSource chunks(audio, frameGrid, {framesPerChunk, margin, margin});
    while (const auto chunk = chunks.next()) {
        const torch::Tensor values =
            torch::cat({spectra(chunk->samples, margin, chunk->frameCount).flatten(1),
                        frameLoudness(chunk->samples, margin, chunk->frameCount).unsqueeze(1)},
                       1);
        const torch::Tensor steps =
            values.log_().mul_(stepsPerNeper).add_(fullScaleStep).clamp_(0, 255).round_().to(torch::kUInt8);
        write({static_cast<const std::byte*>(steps.const_data_ptr()), steps.nbytes()});
    }
}

} // namespace

CachedTracks::CachedTracks(const std::vector<Dataset>& datasets, const Job& job)
    : m_tracks(tracksWithNotes(datasets, job)),
      m_cache({"harmonic 1", frameBytes, computeFeatures}, sourcesOf(m_tracks), job) {}

Excerpt CachedTracks::read(std::size_t track, std::int64_t firstFrame, std::int64_t frames) const {
    const torch::Tensor steps = torch::empty({frames + 2 * loudnessReach, frameBytes}, torch::kUInt8);
    m_cache.read(track, firstFrame - loudnessReach, std::span(steps.data_ptr<std::uint8_t>(), steps.numel()));
    const auto magnitudes = [](const torch::Tensor& bytes) {
        const torch::Tensor values = bytes.to(torch::kFloat);
        return ((values - fullScaleStep) / stepsPerNeper).exp_().mul_(values.sign()); // step 0 is silence
    };
    return {magnitudes(steps.narrow(0, loudnessReach, frames).narrow(1, 0, spectraBytes))
                .view({frames, spectrumCount, binCount}),
            magnitudes(steps.select(1, spectraBytes))};
}

} // namespace pitchlens::harmonic
