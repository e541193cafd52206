#pragma once

#include "music/f0_track.h"
#include "music/note.h"

#include <map>
#include <span>
#include <string>
#include <string_view>

// The scores by the names that reports, experiments and views use.

namespace pitchlens {

struct Measure {
    std::string_view key;   ///< in JSON and experiment files
    std::string_view title; ///< in tables
    std::string_view definition;
    bool headline = false; ///< one of the few that sum a system up
};

/// In the order of tables.
std::span<const Measure> measures();

/// Throws Error, listing the keys, if there is no such measure.
const Measure& measureNamed(std::string_view key);

/// One track's values by key. Shares, not per cent.
using Scores = std::map<std::string, double, std::less<>>;

/// Velocities are measured only where the reference has them. Throws Error as the scores do.
Scores measureNotes(const Notes& reference, const Notes& estimate);

/// An empty estimate gets the worst of every score: it has not even said where there is silence.
Scores measureF0(const F0Track& reference, const F0Track& estimate);

} // namespace pitchlens
