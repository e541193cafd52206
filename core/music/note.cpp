#include "music/note.h"

#include <algorithm>
#include <cmath>
#include <tuple>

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

void sortNotes(Notes& notes) {
    std::ranges::stable_sort(notes, {}, [](const Note& note) { return std::tie(note.onset, note.pitch); });
}

} // namespace pitchlens
