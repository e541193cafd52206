#pragma once

#include "audio/mono_reader.h"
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

} // namespace pitchlens
