#include "formats/label_limits.h"

#include "music/pitch.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace pitchlens {
namespace {

void checkTime(double time) {
    if (!(time >= 0 && time <= latestLabel))
        throw Error(fmt::format("the time {:g} is not between 0 and {:g} seconds", time, latestLabel));
}

double usualSpacing(const F0Track& track) {
    std::vector<double> steps;
    for (std::size_t index = 1; index < track.size(); ++index)
        steps.push_back(track[index].time - track[index - 1].time);
    const auto middle = steps.begin() + (steps.size() - 1) / 2;
    std::ranges::nth_element(steps, middle);
    return *middle;
}

} // namespace

void addNote(Notes& notes, Note note) {
    checkTime(note.onset);
    checkTime(note.offset);
    if (note.offset < note.onset)
        throw Error(
            fmt::format("the note ends at {:g} s, before it starts at {:g} s", note.offset, note.onset));
    if (!(note.pitch >= 0 && note.pitch <= highestPitch))
        throw Error(fmt::format("the pitch {:g} is outside MIDI's range", note.pitch));
    if (note.offset > note.onset)
        notes.push_back(std::move(note));
}

F0Point makeF0Point(double time, double hz) {
    checkTime(time);
    if (!(std::abs(hz) <= hzFromPitch(highestPitch)))
        throw Error(fmt::format("{:g} Hz is too high for a pitch", hz));
    return {.time = time, .frequency = std::abs(hz), .voiced = hz > 0};
}

void completeF0Track(F0Track& track) {
    constexpr double mostFrames = 1 << 23; // 13 hours at Tony's spacing
    if (!std::ranges::is_sorted(track, {}, &F0Point::time))
        std::ranges::stable_sort(track, {}, &F0Point::time);
    if (track.size() < 2 || !std::ranges::all_of(track, &F0Point::voiced))
        return;

    const double spacing = usualSpacing(track);
    if (spacing == 0)
        throw Error("it gives several pitches at one time, but a pitch curve is of one voice");
    if (track.back().time / spacing > mostFrames)
        throw Error(fmt::format("it spans more than the limit of {:.0f} frames", mostFrames));

    F0Track complete;
    for (const F0Point& point : track) {
        const double from =
            complete.empty() ? std::fmod(point.time, spacing) - spacing : complete.back().time;
        const std::int64_t steps = std::llround((point.time - from) / spacing);
        for (std::int64_t step = 1; step < steps; ++step)
            complete.push_back({.time = std::max(0.0, from + (point.time - from) * step / steps)});
        complete.push_back(point);
    }
    track = std::move(complete);
}

} // namespace pitchlens
