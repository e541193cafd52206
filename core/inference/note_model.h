#pragma once

#include "audio/mono_reader.h"
#include "inference/chunking.h"
#include "music/note_decoder.h"
#include "support/job.h"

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

    /// This model adapted to a recording, of which it may read any part; null if it hears all alike. The
    /// result has the same grid, and must not outlive this model.
    virtual std::unique_ptr<NoteModel> suitedTo(MonoReader& /*audio*/, const Job& /*job*/) const {
        return {};
    }

    /// Differs between models whose activations differ.
    virtual std::uint64_t fingerprint() const = 0;
};

} // namespace pitchlens
