#pragma once

#include "audio/mono_reader.h"
#include "inference/f0_model.h"
#include "support/job.h"

namespace pitchlens {

/// An f0 model's run over one recording. It must not outlive the model.
class PitchTracking {
public:
    /// Throws Error as MonoReader does.
    PitchTracking(const std::filesystem::path& audio, const F0Model& model, Channel channel = {});

    FrameGrid grid() const { return m_pass.grid; }

    // Call one of these, once. A damaged file is reported as a warning. They throw Error or Cancelled.

    /// Hands over the model's frames in order, in flat memory. Returns the recording's length in seconds.
    double run(const std::function<void(std::span<const F0Frame>)>& sink, const Job& job = {});

    /// The same, decoded.
    double decode(const F0Options& options, const F0Sink& sink, const Job& job = {});

    F0Track curve(const F0Options& options, const Job& job = {});

private:
    F0Pass m_pass;
    MonoReader m_audio;
};

} // namespace pitchlens
