#include "pesto/cached_frames.h"

#include "inference/chunk_source.h"

#include <fmt/format.h>

namespace pitchlens::pesto {
namespace {

using Stored = c10::BFloat16; // right to 0.03 dB at any level

FeatureKind kindOf(Transform transform) {
    const auto compute = [frontEnd = FrontEnd(transform, trainingGrid)](const FeatureSource& source,
                                                                        const FrameWriter& write) {
        MonoReader audio(source.audio, trainingGrid.rate, source.channel);
        ChunkSource chunks(audio, trainingGrid, frontEnd.chunking(1024));
        while (const auto chunk = chunks.next()) {
            const torch::Tensor values =
                frontEnd(chunk->samples, chunk->frameCount).to(torch::kBFloat16).contiguous();
            write({static_cast<const std::byte*>(values.const_data_ptr()), values.nbytes()});
        }
    };
    return {fmt::format("pesto 1 {} {}", transform.bins, transform.gamma),
            2 * sizeof(Stored) * transform.bins, compute};
}

} // namespace

CachedFrames::CachedFrames(Transform transform, const std::vector<Track>& tracks, const Job& job)
    : m_bins(transform.bins), m_cache(kindOf(transform), sourcesOf(tracks), job) {}

CachedFrames::Place CachedFrames::draw(Random& random) const {
    const std::size_t track = m_cache.draw(random);
    return {track, random.integer(0, frameCount(track) - 1)};
}

std::vector<std::complex<float>> CachedFrames::read(Place first, std::int64_t frames) const {
    std::vector<Stored> parts(2 * frames * m_bins);
    m_cache.read(first.track, first.frame, std::span(parts));
    std::vector<std::complex<float>> values(frames * m_bins);
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = {parts[2 * index], parts[2 * index + 1]};
    return values;
}

} // namespace pitchlens::pesto
