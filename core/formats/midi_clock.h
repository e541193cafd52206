#pragma once

#include "music/beats.h"

#include <cstdint>

namespace pitchlens::midi {

constexpr int ticksPerQuarter = 960; // finer ticks would put an hour past what some readers accept

/// The tempo map and time signatures that put beats on a file's beats and downbeats on its bar lines, and
/// leave every moment at its seconds. What comes before the first downbeat is a short bar.
class Clock {
public:
    struct Tempo {
        std::int64_t tick = 0;
        double seconds = 0;
        std::int64_t microseconds = 0; ///< of a quarter note
    };

    struct Signature {
        std::int64_t tick = 0;
        Metre metre;
    };

    /// Without a tempo it runs at 120 quarter notes a minute.
    explicit Clock(const Beats& given);

    /// Throws Error past what a file can hold.
    std::int64_t tickAt(double seconds) const;

    const std::vector<Tempo>& tempos() const { return m_tempos; }
    const std::vector<Signature>& signatures() const { return m_signatures; }

private:
    void advance(std::int64_t ticks, double untilSeconds);

    std::vector<Tempo> m_tempos;
    std::vector<Signature> m_signatures;
    std::int64_t m_tick = 0; ///< where the map has got to
    double m_seconds = 0;
};

} // namespace pitchlens::midi
