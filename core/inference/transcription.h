#pragma once

#include "audio/mono_reader.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "support/job.h"

namespace pitchlens {

struct Transcription {
    Notes notes;
    double duration = 0; ///< of the recording, in seconds
};

/// Runs the model over a recording in flat memory, and decodes with the model's own thresholds unless
/// others are given. A damaged file is reported as a warning. Throws Error or Cancelled.
Transcription transcribe(const std::filesystem::path& audio, const NoteModel& model, Channel channel = {},
                         const std::optional<Thresholds>& thresholds = {}, const Job& job = {});

/// The notes of an f0 model's curve: for one voice or instrument.
Transcription transcribeSolo(const std::filesystem::path& audio, const F0Model& model, Channel channel,
                             const F0Options& options, const Job& job = {});

} // namespace pitchlens
