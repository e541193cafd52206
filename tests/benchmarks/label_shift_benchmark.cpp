// Plants shifts in the labels of each DATASET, and counts how many the check names rightly.

#include "datasets/dataset.h"
#include "datasets/label_shift.h"

#include <fmt/format.h>

#include <array>

using namespace pitchlens;

int main(int argc, char** argv) {
    constexpr auto shifts =
        std::to_array<LabelShift>({{0, 0}, {0.3, 0}, {-0.3, 0}, {0, 1}, {0, -1}, {0, 12}, {0, -12}});
    constexpr std::size_t mostTracks = 12;
    for (const char* folder : std::span(argv + 1, argc - 1)) {
        const std::vector<Track> tracks = openDataset(folder).tracks;
        fmt::print("{}\n", folder);
        for (const LabelShift planted : shifts) {
            int right = 0;
            const std::size_t count = std::min(mostTracks, tracks.size());
            for (std::size_t index = 0; index < count; ++index) {
                const Track& track = tracks[index * tracks.size() / count];
                Notes notes = track.loadNotes ? track.loadNotes() : steadyStretches(track.loadF0());
                for (Note& note : notes)
                    note = {note.onset + planted.seconds, note.offset + planted.seconds,
                            note.pitch + planted.semitones};
                const LabelShift found = findLabelShift(track.audio, track.channel, notes);
                right +=
                    std::abs(found.seconds - planted.seconds) < 0.11 && found.semitones == planted.semitones;
            }
            fmt::print("  {:+.1f} s {:+3} semitones: {} of {}\n", planted.seconds, planted.semitones, right,
                       count);
        }
    }
}
