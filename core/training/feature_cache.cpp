#include "training/feature_cache.h"

#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "support/parallel.h"
#include "support/text.h"

#include <fmt/format.h>

#include <cstdlib>
#include <set>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int formatVersion = 1; // a file is its frames and nothing else; the version is part of its name

fs::path cacheFolder() {
    return userCacheFolder() / "features";
}

double byteLimit() {
    const char* text = std::getenv("PITCHLENS_CACHE_GB");
    const std::optional<double> gigabytes = text ? parseNumber(text) : 20;
    if (!gigabytes || *gigabytes < 0)
        throw Error("PITCHLENS_CACHE_GB must be a number of gigabytes");
    return *gigabytes * 1e9;
}

fs::path cacheFile(const FeatureKind& kind, const FeatureSource& source) {
    const std::string recipe =
        fmt::format("{}|{}|{}", kind.key, kind.frameBytes, source.channel.value_or(-1));
    return cacheFolder() / fmt::format("{:016x}-{:016x}.v{}", std::hash<std::string>()(recipe),
                                       fileFingerprint(source.audio), formatVersion);
}

/// A file's time of change says when a cache last opened it.
void trim(const std::set<fs::path>& kept, double limit) {
    std::vector<std::pair<fs::file_time_type, fs::path>> removable;
    double bytes = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(cacheFolder())) {
        if (entry.path().extension() == ".partial") { // left by a killed process
            fs::remove(entry);
        } else if (entry.is_regular_file()) {
            bytes += entry.file_size();
            if (!kept.contains(entry))
                removable.emplace_back(entry.last_write_time(), entry);
        }
    }
    std::ranges::sort(removable);
    for (const auto& [lastUse, file] : removable) {
        if (bytes <= limit)
            break;
        bytes -= fs::file_size(file);
        fs::remove(file);
    }
}

/// Tells a failure of the cache's disk from one of a track.
struct BadTrack : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void store(const FeatureKind& kind, const FeatureSource& source, const fs::path& path, const Job& job) {
    replaceFile(path, [&](const fs::path& temporary) {
        OpenFile file(temporary, OpenFile::Mode::Append);
        bool writing = false;
        try {
            kind.compute(source, [&](std::span<const std::byte> frames) {
                job.throwIfStopped();
                writing = true;
                file.append(frames);
                writing = false;
            });
        } catch (const Error& error) {
            if (writing)
                throw Error(fmt::format("{} (XDG_CACHE_HOME moves the cache of features)", error.what()));
            throw BadTrack(error.what());
        }
    });
}

} // namespace

std::vector<FeatureSource> sourcesOf(const std::vector<Track>& tracks) {
    std::vector<FeatureSource> sources;
    sources.reserve(tracks.size());
    for (const Track& track : tracks)
        sources.push_back({track.audio, track.channel});
    return sources;
}

FeatureCache::FeatureCache(const FeatureKind& kind, const std::vector<FeatureSource>& sources, const Job& job)
    : m_frameBytes(kind.frameBytes),
      m_tracks(sources.size()),
      m_lock(userCacheFolder() / "features.lock", OpenFile::Mode::Append) {
    std::set<fs::path> files;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        try {
            m_tracks[index].file = cacheFile(kind, sources[index]);
            files.insert(m_tracks[index].file);
        } catch (const Error& error) {
            job.warn(error.what());
        }
    }
    if (fs::exists(cacheFolder()) && m_lock.tryLockAlone())
        trim(files, byteLimit());
    m_lock.lockShared();

    parallelSteps(sources.size(), job, [&](std::size_t index, const Job&) {
        Entry& track = m_tracks[index];
        try {
            if (!track.file.empty()) {
                if (!fs::exists(track.file))
                    store(kind, sources[index], track.file, job);
                fs::last_write_time(track.file, fs::file_time_type::clock::now());
                track.frameCount = fs::file_size(track.file) / m_frameBytes;
            }
        } catch (const BadTrack& bad) {
            job.warn(bad.what());
        }
    });
    for (std::int64_t sum = 0; Entry& track : m_tracks)
        track.end = sum += track.frameCount;
}

std::size_t FeatureCache::draw(Random& random) const {
    return std::ranges::upper_bound(m_tracks, random.integer(0, totalFrames() - 1), {}, &Entry::end) -
           m_tracks.begin();
}

void FeatureCache::readOverlap(std::size_t track, std::int64_t firstFrame, std::span<std::byte> bytes) const {
    const std::int64_t begin = std::max<std::int64_t>(firstFrame, 0);
    const std::int64_t end = std::min(firstFrame + std::ssize(bytes) / m_frameBytes, frameCount(track));
    if (begin >= end)
        return;
    // Opening costs microseconds, and a dataset may have more tracks than a process may have open files.
    OpenFile(m_tracks[track].file, OpenFile::Mode::Read)
        .read(begin * m_frameBytes,
              bytes.subspan((begin - firstFrame) * m_frameBytes, (end - begin) * m_frameBytes));
}

} // namespace pitchlens
