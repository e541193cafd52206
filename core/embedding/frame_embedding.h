#pragma once

#include "embedding/frame_sample.h"
#include "embedding/matrix.h"
#include "inference/embedder.h"

namespace pitchlens {

/// For each moment, the row of the frame that is nearest. Throws Error if that would take over 2 GiB.
Matrix embedSample(const FrameSample& sample, const Embedder& embedder, const Job& job = {});

/// NAME.times.npy for NAME.npy.
std::filesystem::path timesFileOf(const std::filesystem::path& file);

/// Saves those rows as float32 in a .npy file, and their frames' seconds as float64 beside it.
void exportSample(const std::filesystem::path& file, const FrameSample& sample, const Embedder& embedder,
                  const Job& job = {});

/// The same for every frame of a recording, in flat memory.
void exportRecording(const std::filesystem::path& file, const std::filesystem::path& audio, Channel channel,
                     const Embedder& embedder, const Job& job = {});

} // namespace pitchlens
