#pragma once

#include "metrics/measures.h"
#include "music/note_decoder.h"

#include <functional>

namespace pitchlens {

/// The mean scores of a note network over the beginnings of validation tracks.
class NoteValidation {
public:
    NoteValidation(FrameGrid grid, const DecoderOptions& options) : m_grid(grid), m_options(options) {}

    /// How many frames of a track are scored.
    std::int64_t framesOf(std::int64_t trackFrames) const;

    /// `activate` fills that many frames. A track without notes in them is passed over, as its F1 would be 0
    /// whatever the network said.
    void add(Notes reference, std::int64_t frames,
             const std::function<void(std::span<ActivationFrame>)>& activate);

    /// Empty without tracks.
    Scores means() const;

private:
    FrameGrid m_grid;
    DecoderOptions m_options;
    Scores m_sums;
    int m_tracks = 0;
};

} // namespace pitchlens
