#pragma once

#include <algorithm>

namespace pitchlens {

/// A stretch of time in seconds, or of pitch in semitones.
struct Range {
    double from = 0;
    double to = 0;

    static Range between(double one, double other) { return {std::min(one, other), std::max(one, other)}; }

    double length() const { return to - from; }
    bool contains(double value) const { return from <= value && value <= to; }

    double at(double fraction) const { return from + fraction * length(); }
    double fractionOf(double value) const { return (value - from) / length(); }

    Range shifted(double distance) const { return {from + distance, to + distance}; }

    /// The shortest that holds both.
    Range joined(Range other) const { return {std::min(from, other.from), std::max(to, other.to)}; }

    /// `factor` times as long, with `anchor` at the same fraction.
    Range scaled(double factor, double anchor) const {
        return {anchor + (from - anchor) * factor, anchor + (to - anchor) * factor};
    }

    /// Moved, and shortened if it must be, to lie within `bounds`.
    Range keptWithin(Range bounds) const {
        if (length() >= bounds.length())
            return bounds;
        const double start = std::max(bounds.from, std::min(from, bounds.to - length()));
        return {start, start + length()};
    }

    bool operator==(const Range&) const = default;
};

} // namespace pitchlens
