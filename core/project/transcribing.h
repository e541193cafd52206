#pragma once

#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "project/project.h"

namespace pitchlens {

/// Makes the project of a recording. Throws Error or Cancelled.
using ProjectMaker = std::function<Project(const std::filesystem::path& audio, const Job&)>;

/// With the thresholds of `settings`, which name the model.
ProjectMaker projectMaker(const std::shared_ptr<const NoteModel>& model, const ModelSettings& settings,
                          Channel channel);

/// The notes are cut from the pitch curve.
ProjectMaker projectMaker(const std::shared_ptr<const F0Model>& model, const ModelSettings& settings,
                          Channel channel);

} // namespace pitchlens
