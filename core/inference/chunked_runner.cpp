#include "inference/chunked_runner.h"

#include "inference/chunk_source.h"
#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace pitchlens {
namespace {

/// Each thread holds a chunk's working memory, and past this many the decoding of the file sets the pace.
constexpr int maxWorkers = 12;

} // namespace

std::int64_t runChunked(MonoReader& audio, const NoteModel& model, const FrameSink& sink, const Job& job) {
    const double expectedFrames = std::max<std::int64_t>(1, model.grid().frameCount(audio.length()));
    ChunkSource source(audio, model.grid(), model.chunking());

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
