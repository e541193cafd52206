#pragma once

#include "audio/mono_reader.h"
#include "support/range.h"

#include <filesystem>
#include <functional>
#include <span>

namespace pitchlens {

/// Saves interleaved samples atomically, as the ending says: .wav or .flac (16 bits, clipped), .ogg or .opus.
void writeAudio(const std::filesystem::path& path, std::span<const float> samples, int rate,
                int channels = 1);

/// Saves a passage of a recording so, in mono at its own rate.
void copyPassage(const std::filesystem::path& path, const std::filesystem::path& recording, Channel channel,
                 Range passage);

using SampleSink = std::function<void(std::span<const float>)>;

/// The same in flat memory: `produce` hands the samples, in order, to the function that it is given.
void streamAudio(const std::filesystem::path& path, int rate, int channels,
                 const std::function<void(const SampleSink&)>& produce);

} // namespace pitchlens
