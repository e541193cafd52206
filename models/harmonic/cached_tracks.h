#pragma once

#include "datasets/dataset.h"
#include "support/random.h"
#include "training/feature_cache.h"

#include <torch/torch.h>

namespace pitchlens::harmonic {

/// A stretch of a track, as networkInput() takes it.
struct Excerpt {
    torch::Tensor spectra;
    torch::Tensor loudness;
};

/// The tracks that have notes, with their features in the disk cache. Labels are read when they are needed,
/// so memory does not grow with the hours of audio.
class CachedTracks {
public:
    CachedTracks(const std::vector<Dataset>& datasets, const Job& job);

    std::size_t size() const { return m_tracks.size(); }
    std::int64_t frameCount(std::size_t track) const { return m_cache.frameCount(track); }
    std::int64_t totalFrames() const { return m_cache.totalFrames(); }
    Notes notes(std::size_t track) const { return m_tracks[track].loadNotes(); }

    /// A track, each as likely as it is long.
    std::size_t draw(Random& random) const { return m_cache.draw(random); }

    /// Silent beyond the track's ends.
    Excerpt read(std::size_t track, std::int64_t firstFrame, std::int64_t frames) const;

private:
    std::vector<Track> m_tracks;
    FeatureCache m_cache;
};

} // namespace pitchlens::harmonic
