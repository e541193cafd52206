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

/// An even number of equal chunks, so that a short recording also keeps two cores busy. The number of threads
/// has no say, as it must not change the result.
Chunking balanced(Chunking chunking, double recordingFrames) {
    if (chunking.grain == 0)
        return chunking;
    const double count = 2 * std::ceil(recordingFrames / (2 * chunking.frames));
    const double frames = std::max(recordingFrames / count, chunking.frames / 4.0);
    chunking.frames = chunking.grain * static_cast<int>(std::ceil(frames / chunking.grain));
    return chunking;
}

template <typename Frame>
std::int64_t runChunks(MonoReader& audio, FrameGrid grid, Chunking chunking, const auto& fill,
                       const std::function<void(std::span<const Frame>)>& sink, const Job& job,
                       const std::function<bool(std::int64_t, std::int64_t)>& isWanted = {}) {
    const double expectedFrames = std::max<std::int64_t>(1, grid.frameCount(audio.length()));
    ChunkSource source(audio, grid, balanced(chunking, expectedFrames));

    std::mutex deliveryMutex;
    std::map<std::int64_t, std::vector<Frame>> early;
    std::int64_t delivered = 0;
    const auto deliver = [&](std::int64_t firstFrame, std::vector<Frame> frames) {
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
                std::vector<Frame> frames(chunk->frameCount);
                if (!isWanted || isWanted(chunk->firstFrame, chunk->frameCount))
                    fill(chunk->samples, frames);
                deliver(chunk->firstFrame, std::move(frames));
            }
        } catch (...) {
            failed = true;
            throw;
        }
    });
    return source.samplesRead();
}

} // namespace

std::int64_t runChunked(MonoReader& audio, const NoteModel& model, const FrameSink& sink, const Job& job) {
    const std::unique_ptr<NoteModel> suited = model.suitedTo(audio, job);
    if (suited)
        audio.seek(0);
    const NoteModel& chosen = suited ? *suited : model;
    return runChunks(audio, chosen.grid(), chosen.chunking(), std::bind_front(&NoteModel::activate, &chosen),
                     sink, job);
}

std::int64_t runChunked(MonoReader& audio, const F0Pass& pass,
                        const std::function<void(std::span<const F0Frame>)>& sink, const Job& job) {
    return runChunks(audio, pass.grid, pass.chunking, pass.estimate, sink, job);
}

std::int64_t runChunked(MonoReader& audio, const Embedder& embedder,
                        const std::function<void(std::span<const std::vector<float>>)>& sink, const Job& job,
                        const std::function<bool(std::int64_t, std::int64_t)>& isWanted) {
    const Embedder::Embed embed = embedder.suitedTo(audio);
    audio.seek(0);
    const auto fill = [&](std::span<const float> chunk, std::span<std::vector<float>> rows) {
        const std::vector<float> values = embed(chunk, std::ssize(rows));
        const std::size_t width = values.size() / rows.size();
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].assign(values.begin() + row * width, values.begin() + (row + 1) * width);
    };
    return runChunks(audio, embedder.grid, embedder.chunking, fill, sink, job, isWanted);
}

} // namespace pitchlens
