#pragma once

#include "datasets/dataset.h"
#include "pesto/decoding.h"
#include "support/random.h"
#include "training/feature_cache.h"

#include <complex>

namespace pitchlens::pesto {

constexpr FrameGrid trainingGrid{ownRate, 320};

/// The front end's complex values for some tracks, in the disk cache.
class CachedFrames {
public:
    struct Place {
        std::size_t track = 0;
        std::int64_t frame = 0;
    };

    CachedFrames(Transform transform, const std::vector<Track>& tracks, const Job& job);

    std::int64_t frameCount(std::size_t track) const { return m_cache.frameCount(track); }
    bool empty() const { return m_cache.totalFrames() == 0; }

    /// Each frame is as likely as any other.
    Place draw(Random& random) const;

    /// Frames × bins, which are 0 beyond the track's end.
    std::vector<std::complex<float>> read(Place first, std::int64_t frames = 1) const;

private:
    int m_bins;
    FeatureCache m_cache;
};

} // namespace pitchlens::pesto
