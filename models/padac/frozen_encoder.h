#pragma once

#include "audio/mono_reader.h"
#include "inference/chunking.h"
#include "padac/codec.h"
#include "support/job.h"
#include "training/device.h"
#include "training/model_file.h"

namespace pitchlens::padac {

/// A trained encoder with its quantiser, for any thread. Its frames are centred as those of any FrameGrid.
class FrozenEncoder {
public:
    /// Throws Error if the file's settings or weights do not fit.
    FrozenEncoder(const ModelFile& file, Device device);

    FrameGrid grid() const { return m_analyser.shape.grid; }
    Chunking chunking() const;

    /// Reads the whole recording, to find what brings it to the loudness of training.
    double gainFor(MonoReader& audio, const Job& job = {}) const;

    /// `frames` × latent for one chunk, in float32 on the device.
    torch::Tensor operator()(std::span<const float> chunk, std::int64_t frames, double gain,
                             bool quantised = false) const;

private:
    std::int64_t marginFrames() const { return grid().frameCount(m_analyser.shape.reach()); }

    Analyser m_analyser;
    torch::TensorOptions m_placement;
};

} // namespace pitchlens::padac
