#include "inference/chunk_source.h"

#include <algorithm>

namespace pitchlens {

ChunkSource::ChunkSource(MonoReader& audio, FrameGrid grid, Chunking chunking)
    : m_audio(audio), m_grid(grid), m_chunking(chunking), m_overlap(chunking.lead) {}

std::optional<Chunk> ChunkSource::next() {
    const std::scoped_lock lock(m_mutex);
    const int step = m_chunking.frames * m_grid.hop;
    Chunk chunk{.firstFrame = m_nextFrame, .samples = m_overlap};
    chunk.samples.resize(m_chunking.lead + step + m_chunking.tail);
    m_samplesRead += m_audio.read(std::span(chunk.samples).subspan(m_overlap.size()));
    m_overlap.assign(chunk.samples.begin() + step, chunk.samples.end());

    chunk.frameCount =
        std::min<std::int64_t>(m_chunking.frames, m_grid.frameCount(m_samplesRead) - m_nextFrame);
    if (chunk.frameCount <= 0)
        return std::nullopt;
    m_nextFrame += chunk.frameCount;
    if (m_chunking.mirrorsEnds)
        mirrorEnds(chunk);
    return chunk;
}

void ChunkSource::mirrorEnds(Chunk& chunk) const {
    std::vector<float>& samples = chunk.samples;
    const std::int64_t first = m_chunking.lead - chunk.firstFrame * m_grid.hop;
    const std::int64_t last = first + m_samplesRead - 1;
    for (std::int64_t step = 1; step <= first && first + step < std::ssize(samples); ++step)
        samples[first - step] = samples[first + step];
    for (std::int64_t step = 1; step <= last && last + step < std::ssize(samples); ++step)
        samples[last + step] = samples[last - step];
}

} // namespace pitchlens
