#pragma once

#include "music/activations.h"
#include "music/f0_track.h"

namespace pitchlens {

struct PitchCandidate {
    float pitch = 0;       ///< fractional MIDI
    float probability = 0; ///< 0 where there is no candidate
};

/// What an f0 model says of one frame.
struct F0Frame {
    static constexpr int candidateCount = 4;

    std::array<PitchCandidate, candidateCount> candidates; ///< its best guess first
    float confidence = 0;                                  ///< 0 to 1: that the frame has a pitch at all
};

/// The highest peaks of a distribution over pitches. Each is the weighted mean of the classes within `reach`.
std::array<PitchCandidate, F0Frame::candidateCount>
highestPeaks(std::span<const float> probabilities, int reach, const std::function<float(int)>& pitchOfClass);

struct F0Options {
    double voicing = 0.5; ///< the confidence from which a frame is voiced
    bool smooth = false;  ///< passes over brief leaps of pitch and flickers of voicing; keeps vibrato

    bool operator==(const F0Options&) const = default;
};

/// Turns frames into a curve in flat memory. The result does not depend on how the frames are handed in.
class F0Decoder {
public:
    F0Decoder(FrameGrid grid, const F0Options& options, F0Sink sink);

    void append(std::span<const F0Frame> frames);

    /// Hands over the last points.
    void finish();

private:
    void decode(std::size_t end);

    FrameGrid m_grid;
    F0Options m_options;
    F0Sink m_sink;
    std::vector<F0Frame> m_frames;
    std::size_t m_context = 0;     ///< how many of m_frames have been handed over already
    std::int64_t m_firstFrame = 0; ///< the number of the first of m_frames
};

F0Track decodeF0(FrameGrid grid, std::span<const F0Frame> frames, const F0Options& options);

} // namespace pitchlens
