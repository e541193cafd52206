#pragma once

#include <compare>
#include <cstddef>
#include <span>
#include <vector>

namespace pitchlens {

/// An item of the reference and one of the estimate, by their indices.
struct Match {
    int reference = 0;
    int estimate = 0;

    auto operator<=>(const Match&) const = default;
};

/// As many of the `candidates` (sorted) as can be taken without using an item twice, sorted.
/// Where several choices are equally large it makes mir_eval's, on which overlap and velocity scores depend.
std::vector<Match> largestMatching(std::span<const Match> candidates);

/// Each from 0 to 1, and 0 where there is nothing to divide by.
struct PrecisionRecall {
    double precision = 0;
    double recall = 0;
    double f1 = 0;

    static PrecisionRecall fromCounts(double hits, double references, double estimates);
};

/// `part / whole`, or 0 if the whole is.
inline double shareOf(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

} // namespace pitchlens
