#pragma once

#include "audio/audio_reader.h"

namespace pitchlens {

/// What a decoding library provides. openAudio() builds the promises of AudioReader on it.
class Decoder {
public:
    virtual ~Decoder() = default;

    virtual AudioInfo info() const = 0;

    /// Fills some of `samples`, interleaved, and returns how many per channel: 0 only at the end.
    virtual std::size_t read(std::span<float> samples) = 0;

    /// Moves near `position` and says where that is. It may fail, except for 0, which is exact.
    virtual std::optional<std::int64_t> seek(std::int64_t position) = 0;

    /// Seconds of output after a seek that may differ from an unbroken decode.
    virtual double settlingTime() const = 0;

    /// Whether sound has been found missing or unreadable.
    virtual bool damaged() const = 0;
};

// Each of these returns null for a file that its library cannot read.

std::unique_ptr<Decoder> openSndfileDecoder(const std::filesystem::path& path);

/// Whether the file begins as MPEG audio does, after any ID3 tags.
bool looksLikeMp3(const std::filesystem::path& path);
std::unique_ptr<Decoder> openMp3Decoder(const std::filesystem::path& path);

/// The one function of the FFmpeg module. The caller owns the result.
extern "C" Decoder* pitchlensOpenFfmpegDecoder(const char* path);

} // namespace pitchlens
