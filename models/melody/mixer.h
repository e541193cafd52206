#pragma once

#include "datasets/dataset.h"
#include "support/job.h"
#include "support/random.h"

namespace pitchlens::melody {

/// A stretch of sound at pointGrid's rate, with the pitch of its melody.
struct Mixture {
    std::vector<float> samples;
    std::vector<float> pitches; ///< at each point of pointGrid; 0 where unvoiced
};

/// Plays melodies over accompaniments, straight from their files.
///
/// A dataset with any pitch curves gives melodies: its tracks with a curve, or with notes of which one sounds
/// at a time. Every other dataset gives accompaniment.
class Mixer {
public:
    /// A bad track is named in a warning and left out.
    Mixer(const std::vector<Dataset>& datasets, const Job& job);

    std::size_t melodyCount() const { return m_melodies.size(); }
    double seconds(std::size_t melody) const { return m_melodies[melody].seconds; }

    /// `length` samples from `start` seconds into the track, which may be negative, played `speed` times as
    /// fast and as high.
    Mixture melody(std::size_t index, double start, std::int64_t length, double speed = 1) const;

    /// Adds one to three accompaniments, together `decibels` under the melody while it sounds.
    void accompany(Mixture& mixture, double decibels, Random& random) const;

private:
    struct Source {
        Track track;
        double seconds = 0;
    };

    std::vector<Source> m_melodies;
    std::vector<Source> m_accompaniments;
};

} // namespace pitchlens::melody
