#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pitchlens {

struct AudioInfo {
    int rate = 0;
    int channels = 0;
    std::int64_t length = 0; ///< samples per channel; some compressed files only estimate it

    double seconds() const { return static_cast<double>(length) / rate; }
};

/// Decodes a file in blocks. Position 0 is the take's first sample: encoder delay is left out.
/// One reader serves one thread; open the file again for another.
class AudioReader {
public:
    virtual ~AudioReader() = default;

    virtual AudioInfo info() const = 0;

    /// Fills `samples` with interleaved, finite values and returns how many per channel; fewer only at the
    /// end.
    virtual std::size_t read(std::span<float> samples) = 0;

    /// The next read() gives what reading from the start would give at `position`.
    virtual void seek(std::int64_t position) = 0;

    /// One line naming the file, if what was read so far shows it to be truncated or damaged.
    virtual std::optional<std::string> warning() const = 0;
};

/// Throws Error for a missing, empty, foreign or unreadable file.
std::unique_ptr<AudioReader> openAudio(const std::filesystem::path& path);

/// Endings of the audio and video files that this build reads, in lower case with the dot.
std::span<const std::string_view> audioEndings();

bool hasAudioEnding(const std::filesystem::path& path);

/// The audio files in a folder and below it, sorted, without hidden ones.
std::vector<std::filesystem::path> findAudioFiles(const std::filesystem::path& folder);

} // namespace pitchlens
