#pragma once

#include "datasets/dataset.h"
#include "inference/note_model.h"

// Datasets for those who have none.

namespace pitchlens {

/// One recording with the model's notes as its labels.
Dataset modelLabelledRecording(const std::filesystem::path& audio, Channel channel, const NoteModel& model,
                               const Job& job = {});

/// Seven minutes of melodies on our own modelled instruments, made once and kept in the cache folder.
Dataset generatedNotes(const Job& job = {});

} // namespace pitchlens
