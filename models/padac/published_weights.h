#pragma once

#include "training/model_file.h"

namespace pitchlens::padac {

// Each gives a `padac` model, whose conditioner is untrained unless the file has one. They throw Error.

/// The weights.pth of DAC's authors, or of PA-DAC's.
ModelFile convertOfficial(const std::filesystem::path& file);

/// Hugging Face's model.safetensors, with its config.json beside it.
ModelFile convertHuggingFace(const std::filesystem::path& file);

} // namespace pitchlens::padac
