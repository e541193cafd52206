#include "inference/activation_store.h"

#include "inference/chunked_runner.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <fstream>
#include <map>
#include <mutex>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

// A cache file holds frames and nothing else; it appears under its name only when it is whole.
constexpr int cacheVersion = 2;
constexpr std::uintmax_t cacheBytes = std::uintmax_t{2} << 30;
constexpr std::int64_t frameBytes = sizeof(ActivationFrame);
constexpr std::int64_t framesPerBlock = 1024;

/// Removes the longest unused files until the rest fit the cache.
void trimCache(const fs::path& folder) {
    std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newestFirst;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        newestFirst.emplace(entry.last_write_time(), entry);
    std::uintmax_t total = 0;
    for (const auto& [time, entry] : newestFirst) {
        total += entry.file_size();
        if (total > cacheBytes)
            fs::remove(entry);
    }
}

} // namespace

struct ActivationStore::State {
    fs::path audio;
    std::shared_ptr<const NoteModel> model;
    Channel channel;
    fs::path cacheFile;

    std::mutex fileMutex;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{nullptr, std::fclose};
    std::atomic<std::int64_t> frameCount = 0;
    std::atomic<bool> complete = false;

    void write(std::int64_t first, std::span<const ActivationFrame> frames) {
        const std::scoped_lock lock(fileMutex);
        if (!file)
            file.reset(std::tmpfile());
        if (!file || std::fseek(file.get(), first * frameBytes, SEEK_SET) != 0 ||
            std::fwrite(frames.data(), frameBytes, frames.size(), file.get()) != frames.size() ||
            std::fflush(file.get()) != 0)
            throw Error(audio, "its analysis cannot be stored: " + std::generic_category().message(errno));
        frameCount = std::max<std::int64_t>(frameCount, first + std::ssize(frames));
    }
};

ActivationStore::ActivationStore(fs::path audio, std::shared_ptr<const NoteModel> model, Channel channel)
    : m_state(std::make_unique<State>(std::move(audio), std::move(model), channel)) {
    State& state = *m_state;
    state.cacheFile = userCacheFolder() / "activations" /
                      fmt::format("{:016x}-{:016x}-{}.v{}", fileFingerprint(state.audio),
                                  state.model->fingerprint(), channel.value_or(-1) + 1, cacheVersion);
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(state.cacheFile, missing);
    if (missing || size % frameBytes != 0)
        return;
    state.file.reset(std::fopen(state.cacheFile.string().c_str(), "rb"));
    state.complete = state.file != nullptr;
    state.frameCount = state.complete ? size / frameBytes : 0;
    fs::last_write_time(state.cacheFile, fs::file_time_type::clock::now(), missing);
}

ActivationStore::~ActivationStore() = default;

const NoteModel& ActivationStore::model() const {
    return *m_state->model;
}

void ActivationStore::compute(const Job& job) {
    if (isComplete())
        return;
    MonoReader reader(m_state->audio, model().grid().rate, m_state->channel);
    std::int64_t written = 0;
    const auto store = [&](std::span<const ActivationFrame> frames) {
        m_state->write(written, frames);
        written += std::ssize(frames);
    };
    runChunked(reader, model(), store, job);
    m_state->complete = true;

    // A damaged recording is not cached, so that its warning is given each time.
    if (const auto warning = reader.warning())
        job.warn(*warning);
    else
        keepInCache();
}

void ActivationStore::keepInCache() const try {
    replaceFile(m_state->cacheFile, [this](const fs::path& temporary) {
        std::ofstream copy;
        copy.exceptions(std::ios::failbit | std::ios::badbit);
        copy.open(temporary, std::ios::binary);
        for (std::int64_t first = 0; first < frameCount(); first += framesPerBlock) {
            const std::vector<ActivationFrame> frames = read(first, framesPerBlock);
            copy.write(reinterpret_cast<const char*>(frames.data()), std::ssize(frames) * frameBytes);
        }
        copy.close();
    });
    trimCache(m_state->cacheFile.parent_path());
} catch (const std::exception&) { // NOLINT(bugprone-empty-catch): without a cache, reopening is only slower
}

bool ActivationStore::isComplete() const {
    return m_state->complete;
}

std::int64_t ActivationStore::frameCount() const {
    return m_state->frameCount;
}

std::vector<ActivationFrame> ActivationStore::read(std::int64_t first, std::int64_t count) const {
    count = std::min(count, frameCount() - first);
    if (first < 0 || count <= 0)
        return {};
    std::vector<ActivationFrame> frames(count);
    const std::scoped_lock lock(m_state->fileMutex);
    std::fseek(m_state->file.get(), first * frameBytes, SEEK_SET);
    frames.resize(std::fread(frames.data(), frameBytes, frames.size(), m_state->file.get()));
    return frames;
}

Notes ActivationStore::decode(const Thresholds& thresholds, const Job& job) const {
    NoteDecoder decoder(model().grid(), model().decoderOptions().with(thresholds));
    const std::int64_t count = frameCount();
    for (std::int64_t first = 0; first < count; first += framesPerBlock) {
        job.progress(static_cast<double>(first) / count);
        decoder.append(read(first, std::min(framesPerBlock, count - first)));
    }
    return decoder.notes();
}

} // namespace pitchlens
