#pragma once

#include "picture_file.h"

#include "inference/activation_store.h"
#include "metrics/note_comparison.h"
#include "project/page.h"
#include "project/project.h"

namespace pitchlens {

/// What a figure of a transcription shows.
struct Sheet {
    Project project;
    PageSize size;
    std::shared_ptr<const ActivationStore> activations; ///< or null
    std::shared_ptr<const NoteComparison> comparison;   ///< likewise
};

/// Draws the project's view in full, in light colours, and saves it atomically. Any thread may call this.
/// Throws Error or Cancelled.
void saveSheet(const std::filesystem::path& file, PictureFormat format, const Sheet& sheet,
               const Job& job = {});

} // namespace pitchlens
