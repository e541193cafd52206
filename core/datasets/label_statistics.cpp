#include "datasets/label_statistics.h"

#include "datasets/label_shift.h"
#include "music/pitch.h"
#include "support/error.h"
#include "support/parallel.h"

#include <algorithm>
#include <mutex>

namespace pitchlens {

void LabelStatistics::add(const Notes& notes) {
    std::vector<std::pair<double, int>> changes; // times, and the step in the number of notes
    for (const Note& note : notes) {
        byKey[nearestKey(note.pitch)] += note.duration();
        changes.insert(changes.end(), {{note.onset, 1}, {note.offset, -1}});
    }
    std::ranges::sort(changes);
    int sounding = 0;
    double since = 0;
    for (const auto& [time, step] : changes) {
        if (sounding > 0 && time > since)
            byPolyphony[sounding] += time - since;
        sounding += step;
        since = time;
    }
}

LabelStatistics& LabelStatistics::operator+=(const LabelStatistics& other) {
    for (const auto& [key, seconds] : other.byKey)
        byKey[key] += seconds;
    for (const auto& [count, seconds] : other.byPolyphony)
        byPolyphony[count] += seconds;
    return *this;
}

Notes labelsAsNotes(const Track& track) {
    if (track.loadNotes)
        return track.loadNotes();
    return track.loadF0 ? steadyStretches(track.loadF0()) : Notes();
}

LabelStatistics measureLabels(std::span<const Track> tracks, const Job& job) {
    LabelStatistics total;
    std::size_t done = 0;
    std::mutex mutex;
    parallelFor(tracks.size(), [&](std::size_t index) {
        LabelStatistics one;
        try {
            one.add(labelsAsNotes(tracks[index]));
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the track then adds nothing
        }
        const std::scoped_lock lock(mutex);
        total += one;
        job.progress(static_cast<double>(++done) / tracks.size());
    });
    return total;
}

} // namespace pitchlens
