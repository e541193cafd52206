#include "measuring/vibrato.h"

#include "music/pitch.h"

namespace pitchlens {
namespace {

constexpr Range halfCycles{1 / 20.0, 1 / 6.0}; // seconds
constexpr double leastSwing = 0.12;            // semitones from a peak to a trough
constexpr std::size_t fewestSwings = 4;

struct Point {
    double time = 0;
    double pitch = 0;
};

std::vector<Point> contourOf(const Note& note, const F0Track& curve) {
    constexpr double furthest = 2; // semitones
    const auto first = std::ranges::lower_bound(curve, note.onset, {}, &F0Point::time);
    const auto last = std::ranges::upper_bound(curve, note.offset, {}, &F0Point::time);
    std::vector<Point> contour;
    double error = 0;
    for (auto point = first; point != last; ++point)
        if (point->voiced && std::abs(pitchFromHz(point->frequency) - note.pitch) < furthest) {
            contour.push_back({point->time, pitchFromHz(point->frequency)});
            error += contour.back().pitch - note.pitch;
        }
    if (std::ssize(contour) > 0.8 * (last - first) && std::abs(error) < 0.5 * contour.size())
        return contour;
    contour.clear();
    for (const float semitones : note.bend)
        contour.push_back({note.onset + note.duration() * (contour.size() + 0.5) / note.bend.size(),
                           note.pitch + semitones});
    return contour;
}

/// The top of a parabola through a point and its neighbours.
Point refined(const std::vector<Point>& contour, std::size_t index) {
    const auto [before, middle, after] = std::tie(contour[index - 1], contour[index], contour[index + 1]);
    const double curvature = 2 * middle.pitch - before.pitch - after.pitch;
    const double lean =
        curvature == 0 ? 0 : std::clamp((after.pitch - before.pitch) / curvature / 2, -0.5, 0.5);
    return {middle.time + lean * (after.time - before.time) / 2,
            middle.pitch + lean * (after.pitch - before.pitch) / 4};
}

/// Peaks and troughs in turn, each a swing from the next.
std::vector<Point> turnsOf(const std::vector<Point>& contour) {
    std::vector<Point> turns;
    int direction = 0;
    for (std::size_t index = 1, highest = 0, lowest = 0; index < contour.size(); ++index) {
        const double pitch = contour[index].pitch;
        highest = pitch > contour[highest].pitch ? index : highest;
        lowest = pitch < contour[lowest].pitch ? index : lowest;
        const bool falls = direction >= 0 && pitch < contour[highest].pitch - leastSwing;
        if (!falls && !(direction <= 0 && pitch > contour[lowest].pitch + leastSwing))
            continue;
        if (const std::size_t turn = falls ? highest : lowest; turn > 0)
            turns.push_back(refined(contour, turn));
        direction = falls ? -1 : 1;
        highest = lowest = index;
    }
    return turns;
}

} // namespace

std::optional<Vibrato> vibratoOf(const Note& note, const F0Track& curve) {
    if (note.duration() < fewestSwings * halfCycles.from)
        return {};
    const std::vector<Point> turns = turnsOf(contourOf(note, curve));
    std::span<const Point> longest;
    for (std::size_t first = 0, last = 1; last < turns.size(); ++last) {
        if (!halfCycles.contains(turns[last].time - turns[last - 1].time))
            first = last;
        if (last - first + 1 > longest.size())
            longest = std::span(turns).subspan(first, last - first + 1);
    }
    if (longest.size() <= fewestSwings)
        return {};
    std::vector<double>
        widths; // of each turn from the line between its neighbours, so that a drift does not count
    for (std::size_t turn = 1; turn + 1 < longest.size(); ++turn)
        widths.push_back(
            50 * std::abs(longest[turn].pitch - (longest[turn - 1].pitch + longest[turn + 1].pitch) / 2));
    std::ranges::sort(widths);
    const std::size_t cycles = (longest.size() - 1) / 2;
    return Vibrato{cycles / (longest[2 * cycles].time - longest.front().time), widths[widths.size() / 2]};
}

} // namespace pitchlens
