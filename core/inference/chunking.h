#pragma once

namespace pitchlens {

/// How a recording is cut up for a model. A chunk holds `lead` samples before its first frame's centre,
/// `frames` hops, and `tail` samples more.
struct Chunking {
    int frames = 0;
    int lead = 0;
    int tail = 0;
    bool mirrorsEnds = false; ///< beyond its ends the recording is its mirror image, not silence
    int grain = 0;            ///< unless 0, `frames` may be lowered to any multiple of this
};

} // namespace pitchlens
