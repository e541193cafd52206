#pragma once

#include "audio/mono_reader.h"
#include "inference/chunking.h"
#include "music/activations.h"

#include <mutex>

namespace pitchlens {

struct Chunk {
    std::int64_t firstFrame = 0;
    std::int64_t frameCount = 0; ///< fewer than the chunking's only at the end
    std::vector<float> samples;
};

/// Hands out a recording's overlapping chunks in order, to any thread, reading each sample once.
class ChunkSource {
public:
    ChunkSource(MonoReader& audio, FrameGrid grid, Chunking chunking);

    std::optional<Chunk> next();

    std::int64_t samplesRead() const { return m_samplesRead; }

private:
    void mirrorEnds(Chunk& chunk) const;

    MonoReader& m_audio;
    FrameGrid m_grid;
    Chunking m_chunking;
    std::mutex m_mutex;
    std::vector<float> m_overlap;
    std::int64_t m_samplesRead = 0;
    std::int64_t m_nextFrame = 0;
};

} // namespace pitchlens
