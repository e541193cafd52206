#pragma once

#include "training/model_file.h"

namespace pitchlens::basic_pitch {

/// The weights in `nmp.onnx` of the basic-pitch package, under our names. Throws Error for another network.
NamedTensors publishedWeights(std::string_view onnxBytes);

} // namespace pitchlens::basic_pitch
