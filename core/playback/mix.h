#pragma once

#include "music/f0_track.h"
#include "music/markup.h"

#include <memory>

namespace pitchlens {

/// What is heard besides the recording, and how loud. It may change during playback.
struct Mix {
    // From 0 to 1.
    double recordingLevel = 1;
    double notesLevel = 0;
    double curveLevel = 0;
    bool isSplit = false; ///< the recording in the left ear, the rest in the right

    std::shared_ptr<const Notes> notes = std::make_shared<Notes>(); ///< sorted
    std::vector<NamedPart> parts;
    std::shared_ptr<const F0Track> curve = std::make_shared<F0Track>();
};

struct Pace {
    static constexpr Range speeds{0.25, 1};

    double speed = 1;
    bool keepsPitch = true; ///< otherwise it falls, as on a tape

    bool operator==(const Pace&) const = default;
};

} // namespace pitchlens
