#pragma once

#include "audio/mono_reader.h"
#include "inference/chunking.h"
#include "music/f0_decoder.h"

namespace pitchlens {

/// How an f0 model hears one recording.
struct F0Pass {
    FrameGrid grid;
    Chunking chunking;

    /// Fills the frames for one chunk of samples at the grid's rate. Several threads may call it at once.
    std::function<void(std::span<const float> chunk, std::span<F0Frame> frames)> estimate;

    DcOffset dcOffset = DcOffset::Removed;
};

/// A network that follows the pitch of one voice or instrument, as plain values.
class F0Model {
public:
    virtual ~F0Model() = default;

    /// Some models hear a recording at its own rate. The pass must not outlive the model.
    virtual F0Pass passFor(int recordingRate) const = 0;

    virtual F0Options options() const = 0;

    /// Differs between models whose frames differ.
    virtual std::uint64_t fingerprint() const = 0;
};

} // namespace pitchlens
