#pragma once

#include "datasets/dataset.h"
#include "support/job.h"
#include "support/random.h"
#include "system/open_file.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace pitchlens {

struct FeatureSource {
    std::filesystem::path audio;
    Channel channel;
};

std::vector<FeatureSource> sourcesOf(const std::vector<Track>& tracks);

/// Takes the next whole frames of a track: `write(std::as_bytes(std::span(values)))`.
using FrameWriter = std::function<void(std::span<const std::byte>)>;

/// A way to turn a recording into frames of equal size.
struct FeatureKind {
    std::string key; ///< all that the values depend on, with a number to raise when the code changes
    std::size_t frameBytes = 0;

    /// Works in blocks, so that a long track takes bounded memory. Several run at once.
    /// An Error marks the track as bad.
    std::function<void(const FeatureSource&, const FrameWriter& write)> compute;
};

/// Frames of many tracks, computed once and kept in the user's cache folder.
///
/// When no other cache is open, opening one removes the longest unused tracks beyond
/// $PITCHLENS_CACHE_GB (20 by default). Its own tracks always stay.
class FeatureCache {
public:
    /// Computes what is missing, in parallel. A bad track is named in a warning and has no frames.
    /// Throws Error only if the cache cannot be written.
    FeatureCache(const FeatureKind& kind, const std::vector<FeatureSource>& sources, const Job& job);

    /// Tracks are numbered as the sources were.
    std::int64_t frameCount(std::size_t track) const { return m_tracks[track].frameCount; }

    std::int64_t totalFrames() const { return m_tracks.empty() ? 0 : m_tracks.back().end; }

    /// A track, each as likely as it is long. There must be frames.
    std::size_t draw(Random& random) const;

    /// Fills `values` with whole frames from `firstFrame` on, and with `padding` before and after the track.
    /// Any thread may call it.
    template <typename Value>
    void read(std::size_t track, std::int64_t firstFrame, std::span<Value> values, Value padding = {}) const {
        std::ranges::fill(values, padding);
        readOverlap(track, firstFrame, std::as_writable_bytes(values));
    }

private:
    struct Entry {
        std::filesystem::path file;
        std::int64_t frameCount = 0;
        std::int64_t end = 0; ///< the running sum of the frame counts
    };

    void readOverlap(std::size_t track, std::int64_t firstFrame, std::span<std::byte> bytes) const;

    std::int64_t m_frameBytes;
    std::vector<Entry> m_tracks;
    OpenFile m_lock;
};

} // namespace pitchlens
