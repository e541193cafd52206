#include "embedding/frame_embedding.h"

#include "formats/npy.h"
#include "inference/chunked_runner.h"
#include "support/error.h"
#include "support/parallel.h"

#include <fmt/format.h>

#include <mutex>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr std::size_t mostValues = std::size_t{1} << 29;

std::int64_t frameOf(const Moment& moment, FrameGrid grid) {
    return std::llround(grid.frames(moment.time));
}

} // namespace

Matrix embedSample(const FrameSample& sample, const Embedder& embedder, const Job& job) {
    const std::vector<Moment>& moments = sample.moments;
    Matrix matrix;
    std::mutex mutex;
    const auto store = [&](const Moment& moment, const std::vector<float>& row) {
        const std::scoped_lock lock(mutex);
        if (row.size() * moments.size() > mostValues)
            throw Error(fmt::format("this layer has {} values for each frame, so take at most {} frames",
                                    row.size(), mostValues / row.size()));
        matrix.width = std::ssize(row);
        matrix.values.resize(row.size() * moments.size());
        std::ranges::copy(row, matrix.values.begin() + (&moment - moments.data()) * matrix.width);
    };
    parallelSteps(sample.tracks.size(), job, [&](std::size_t number, const Job& step) {
        const auto own = std::ranges::equal_range(moments, static_cast<int>(number), {}, &Moment::track);
        if (own.empty())
            return;
        const auto frameAt = [&](const Moment& moment) { return frameOf(moment, embedder.grid); };
        const auto isWanted = [&](std::int64_t first, std::int64_t count) {
            const auto found = std::ranges::lower_bound(own, first, {}, frameAt);
            return found != own.end() && frameAt(*found) < first + count;
        };
        auto next = own.begin();
        std::int64_t frame = 0;
        const auto take = [&](std::span<const std::vector<float>> rows) {
            for (; next != own.end() && frameAt(*next) < frame + std::ssize(rows); ++next)
                store(*next, rows[frameAt(*next) - frame]);
            frame += std::ssize(rows);
        };
        const Track& track = sample.tracks[number];
        MonoReader audio(track.audio, embedder.grid.rate, track.channel);
        runChunked(audio, embedder, take, step, isWanted);
        if (next != own.end())
            step.warn(fmt::format("{}: is shorter than it claims, so some of its frames are blank",
                                  track.audio.string()));
    });
    if (matrix.values.empty() ||
        !std::ranges::all_of(matrix.values, [](float value) { return std::abs(value) < 1e15F; }))
        throw Error("the model gives no usable values for this audio");
    return matrix;
}

fs::path timesFileOf(const fs::path& file) {
    return fs::path(file).replace_extension(".times.npy");
}

void exportSample(const fs::path& file, const FrameSample& sample, const Embedder& embedder, const Job& job) {
    const Matrix matrix = embedSample(sample, embedder, job);
    writeNpyRows(file, [&](const RowSink& write) {
        for (std::int64_t row = 0; row < matrix.rows(); ++row)
            write(matrix.row(row));
    });
    std::vector<double> times(sample.moments.size());
    std::ranges::transform(sample.moments, times.begin(), [&](const Moment& moment) {
        return embedder.grid.seconds(frameOf(moment, embedder.grid));
    });
    writeNpy(timesFileOf(file), times);
}

void exportRecording(const fs::path& file, const fs::path& audio, Channel channel, const Embedder& embedder,
                     const Job& job) {
    MonoReader reader(audio, embedder.grid.rate, channel);
    std::vector<double> times;
    writeNpyRows(file, [&](const RowSink& write) {
        const auto take = [&](std::span<const std::vector<float>> rows) {
            for (const std::vector<float>& row : rows) {
                write(row);
                times.push_back(embedder.grid.seconds(times.size()));
            }
        };
        runChunked(reader, embedder, take, job);
    });
    writeNpy(timesFileOf(file), times);
    if (const auto warning = reader.warning())
        job.warn(*warning);
}

} // namespace pitchlens
