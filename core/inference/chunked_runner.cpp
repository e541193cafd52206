#include "inference/chunked_runner.h"

#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace pitchlens {
namespace {

/// Each thread holds a chunk's working memory, and past this many the decoding of the file sets the pace.
constexpr int maxWorkers = 12;

struct Chunk {
    std::int64_t firstFrame = 0;
    std::int64_t frameCount = 0;
    std::vector<float> samples;
};

/// Hands out overlapping chunks to any thread, reading each sample once.
class ChunkSource {
public:
    ChunkSource(MonoReader& audio, const NoteModel& model)
        : m_audio(audio), m_grid(model.grid()), m_chunking(model.chunking()), m_overlap(m_chunking.lead) {}

    std::optional<Chunk> next() {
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
        return chunk;
    }

    std::int64_t samplesRead() const { return m_samplesRead; }

private:
    MonoReader& m_audio;
    FrameGrid m_grid;
    Chunking m_chunking;
    std::mutex m_mutex;
    std::vector<float> m_overlap;
    std::int64_t m_samplesRead = 0;
    std::int64_t m_nextFrame = 0;
};

} // namespace

std::int64_t runChunked(MonoReader& audio, const NoteModel& model, const FrameSink& sink, const Job& job) {
    const double expectedFrames = std::max<std::int64_t>(1, model.grid().frameCount(audio.length()));
    ChunkSource source(audio, model);

    std::mutex deliveryMutex;
    std::map<std::int64_t, std::vector<ActivationFrame>> early;
    std::int64_t delivered = 0;
    const auto deliver = [&](std::int64_t firstFrame, std::vector<ActivationFrame> frames) {
        const std::scoped_lock lock(deliveryMutex);
        early[firstFrame] = std::move(frames);
        while (const auto due = early.extract(delivered)) {
            sink(due.mapped());
            delivered += std::ssize(due.mapped());
        }
        job.progress(std::min(1.0, delivered / expectedFrames));
    };

    std::atomic<bool> failed = false;
    parallelFor(std::min(threadCount(), maxWorkers), [&](std::size_t) {
        try {
            for (auto chunk = source.next(); chunk && !failed; chunk = source.next()) {
                job.throwIfStopped();
                std::vector<ActivationFrame> frames(chunk->frameCount);
                model.activate(chunk->samples, frames);
                deliver(chunk->firstFrame, std::move(frames));
            }
        } catch (...) {
            failed = true;
            throw;
        }
    });
    return source.samplesRead();
}

} // namespace pitchlens
