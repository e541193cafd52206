#pragma once

#include "inference/chunking.h"
#include "music/note_decoder.h"

#include <span>
#include <string>
#include <vector>

namespace pitchlens {

/// A network that finds notes, as plain values. Several threads may use one at once.
class NoteModel {
public:
    virtual ~NoteModel() = default;

    virtual FrameGrid grid() const = 0;
    virtual Chunking chunking() const = 0;
    virtual DecoderOptions decoderOptions() const = 0;

    /// Fills `frames` for one chunk of samples at the grid's rate.
    virtual void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const = 0;

    /// Differs between models whose activations differ.
    virtual std::uint64_t fingerprint() const = 0;
};

} // namespace pitchlens
