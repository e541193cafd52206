#include "music/solo_notes.h"

#include "music/pitch.h"

#include <algorithm>
#include <span>

namespace pitchlens {
namespace {

constexpr double levelsPerSemitone = 4;
constexpr double farthestMiss = 1.5; // semitones; a slide or a slip of an octave counts as no more

/// In semitones × seconds: more than following half a cycle of a wide vibrato would save.
constexpr double costOfNewNote = 0.07;
constexpr double smallestInterval = 0.65; // semitones; less is one note that drifts
constexpr double shortestNote = 0.06;     // seconds

/// Where the steps of the best-fitting staircase start, and then the end.
std::vector<std::size_t> fitSteps(std::span<const double> pitches, double step) {
    struct Level {
        double cost = 0;
        std::size_t start = 0;
    };
    const auto [lowest, highest] = std::ranges::minmax(pitches);
    std::vector<Level> levels(std::lround((highest - lowest) * levelsPerSemitone) + 1);
    std::vector<std::size_t> lastStart; // of the best staircase that ends at each frame
    double least = 0;
    for (std::size_t frame = 0; frame < pitches.size(); ++frame) {
        for (std::size_t index = 0; index < levels.size(); ++index) {
            Level& level = levels[index];
            if (least + costOfNewNote < level.cost)
                level = {least + costOfNewNote, frame};
            level.cost +=
                step * std::min(farthestMiss, std::abs(pitches[frame] - lowest - index / levelsPerSemitone));
        }
        const Level& best = *std::ranges::min_element(levels, {}, &Level::cost);
        least = best.cost;
        lastStart.push_back(best.start);
    }
    std::vector<std::size_t> edges{pitches.size()};
    while (edges.back() > 0)
        edges.push_back(lastStart[edges.back() - 1]);
    std::ranges::reverse(edges);
    return edges;
}

double medianOf(std::span<const double> values) {
    std::vector<double> ordered(values.begin(), values.end());
    const auto middle = ordered.begin() + std::ssize(ordered) / 2;
    std::ranges::nth_element(ordered, middle);
    return *middle;
}

Note noteOf(std::span<const F0Point> points, std::span<const double> pitches, double step) {
    Note note{.onset = std::max(0.0, points.front().time - step / 2),
              .offset = points.back().time + step / 2,
              .pitch = medianOf(pitches),
              .confidence = 0};
    for (std::size_t index = 0; index < points.size(); ++index) {
        note.bend.push_back(pitches[index] - note.pitch);
        note.confidence += points[index].confidence;
    }
    note.confidence /= points.size();
    return note;
}

void addNotes(std::span<const F0Point> voiced, double step, Notes& notes) {
    std::vector<double> pitches(voiced.size());
    std::ranges::transform(voiced, pitches.begin(), pitchFromHz, &F0Point::frequency);
    const std::vector<std::size_t> edges = fitSteps(pitches, step);
    const auto between = [&](std::size_t from, std::size_t to) {
        return std::span(pitches).subspan(from, to - from);
    };

    std::size_t start = 0;
    for (std::size_t edge = 1; edge < edges.size(); ++edge) {
        const std::size_t end = edges[edge];
        const bool driftsOn =
            edge + 1 < edges.size() && std::abs(medianOf(between(edges[edge - 1], end)) -
                                                medianOf(between(end, edges[edge + 1]))) < smallestInterval;
        if (driftsOn || (end - start) * step < shortestNote) // a scoop belongs to the note that it reaches
            continue;
        notes.push_back(noteOf(voiced.subspan(start, end - start), between(start, end), step));
        start = end;
    }
}

} // namespace

Notes soloNotes(const F0Track& curve) {
    Notes notes;
    if (curve.size() < 2)
        return notes;
    const double step = curve[1].time - curve[0].time;
    for (auto end = curve.begin(); end != curve.end();) {
        const auto first = std::ranges::find(end, curve.end(), true, &F0Point::voiced);
        end = std::ranges::find(first, curve.end(), false, &F0Point::voiced);
        if (first != end)
            addNotes({first, end}, step, notes);
    }
    return notes;
}

} // namespace pitchlens
