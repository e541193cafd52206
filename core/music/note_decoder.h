#pragma once

#include "music/activations.h"
#include "music/note.h"

#include <span>

namespace pitchlens {

/// The settings that users move.
struct Thresholds {
    double onset = 0.5;        ///< least probability of a note's start
    double sounding = 0.3;     ///< least probability while it lasts
    double shortestNote = 0.1; ///< seconds

    static constexpr double lowestProbability = 0.05;
    static constexpr double highestProbability = 0.95;

    bool operator==(const Thresholds&) const = default;
};

/// How one model's activations are best read.
struct DecoderOptions {
    Thresholds thresholds;
    double longestGap = 0; ///< seconds under the sounding threshold that do not end a note
};

/// Turns activations into notes, in time linear in their number. It keeps only what passes the thresholds.
class NoteDecoder {
public:
    NoteDecoder(FrameGrid grid, const DecoderOptions& options);

    /// Takes the frames that follow those given so far.
    void append(std::span<const ActivationFrame> frames);

    /// The notes of all frames so far, sorted.
    Notes notes() const;
};

} // namespace pitchlens
