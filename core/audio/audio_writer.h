#pragma once

#include <filesystem>
#include <span>

namespace pitchlens {

/// Saves interleaved samples atomically, as the ending says: .wav or .flac (16 bits, clipped), .ogg or .opus.
void writeAudio(const std::filesystem::path& path, std::span<const float> samples, int rate,
                int channels = 1);

} // namespace pitchlens
