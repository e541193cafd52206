#pragma once

#include "music/note.h"

#include <string>
#include <string_view>

namespace pitchlens {

/// A time signature. In 6/8, 9/8 and 12/8 a beat is three eighths; in the others it is one unit.
struct Metre {
    int count = 4;
    int unit = 4;

    int beatsPerBar() const { return unit == 8 && count > 3 && count % 3 == 0 ? count / 3 : count; }
    double quartersPerBeat() const { return 4.0 * count / unit / beatsPerBar(); }

    std::string text() const { return std::to_string(count) + "/" + std::to_string(unit); }

    bool operator==(const Metre&) const = default;
};

/// From "3/4". Throws Error.
Metre parseMetre(std::string_view text);

/// The pulse of a recording. Beats count from 0, and go on at the nearest tempo before the first and after
/// the last.
struct Beats {
    static constexpr double closest = 0.1; ///< seconds between two

    std::vector<double> times; ///< seconds, rising
    Metre metre;
    int downbeat = 0; ///< the number of any beat that starts a bar

    /// From the start of the recording.
    static Beats steady(double perMinute, Metre metre = {}) { return {{0, 60 / perMinute}, metre}; }

    bool hasTempo() const { return times.size() > 1; }

    // These need a tempo.
    double beatAt(double seconds) const;
    double secondsAt(double beat) const;
    double snapped(double seconds, int divisions) const; ///< to the nearest such part of a beat
    double usualTempo() const;                           ///< the median, in beats a minute

    /// 0 for a downbeat.
    int placeInBar(int beat) const;

    /// Needs a beat.
    int nearest(double seconds) const;

    /// Puts `others`, which rise, in place of the beats from `from` to `to` seconds and of any that would be
    /// too close. Bar lines before them stay.
    void replace(double from, double to, const std::vector<double>& others);

    bool operator==(const Beats&) const = default;
};

/// Moves starts and ends to the nearest of `divisions` parts of a beat. A note lasts at least one part.
void quantise(Notes& notes, const Beats& beats, int divisions);

} // namespace pitchlens
