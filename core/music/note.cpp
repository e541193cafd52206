#include "music/note.h"

#include <algorithm>
#include <cmath>

namespace pitchlens {

double Note::pitchAt(double time) const {
    if (bend.empty() || duration() <= 0)
        return pitch;
    const double last = bend.size() - 1.0;
    const double position = std::clamp((time - onset) / duration() * bend.size() - 0.5, 0.0, last);
    const double before = bend[static_cast<std::size_t>(position)];
    const double after = bend[static_cast<std::size_t>(std::ceil(position))];
    return pitch + std::lerp(before, after, position - std::floor(position));
}

Note Note::within(Range time) const {
    Note note = *this;
    note.onset = time.from;
    note.offset = time.to;
    if (bend.empty() || duration() <= 0)
        return note;
    constexpr double finestSlice = 0.005; // seconds
    note.bend.resize(
        std::max(1L, std::lround(time.length() / std::max(duration() / bend.size(), finestSlice))));
    for (std::size_t slice = 0; slice < note.bend.size(); ++slice)
        note.bend[slice] = pitchAt(time.at((slice + 0.5) / note.bend.size())) - pitch;
    return note;
}

void sortNotes(Notes& notes) {
    std::ranges::stable_sort(notes, {}, placeOf);
}

} // namespace pitchlens
