#include "audio/audio_reader.h"

#include "audio/decoder.h"
#include "support/error.h"
#include "support/locations.h"
#include "system/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int lowestRate = 1000;
constexpr int highestRate = 3'072'000;
constexpr int mostHours = 100;

/// Above 32-bit integers stored as floats, and low enough that sums of squares stay finite.
constexpr float loudestSample = 1e10F;

class DecodingReader : public AudioReader {
public:
    DecodingReader(fs::path path, std::unique_ptr<Decoder> decoder)
        : m_path(std::move(path)), m_decoder(std::move(decoder)), m_info(m_decoder->info()) {}

    AudioInfo info() const override { return m_info; }

    std::size_t read(std::span<float> samples) override {
        const std::size_t count = decode(samples);
        int invalid = 0;
        for (float& sample : samples.first(count * m_info.channels)) {
            const bool valid = std::abs(sample) <= loudestSample;
            invalid |= !valid;
            sample = valid ? sample : 0;
        }
        m_hasInvalidSamples = m_hasInvalidSamples || invalid;
        return count;
    }

    void seek(std::int64_t position) override {
        position = std::max<std::int64_t>(position, 0);
        const std::int64_t settling = std::llround(m_decoder->settlingTime() * m_info.rate);
        if (position < m_position || position > m_position + settling + blockLength)
            moveBefore(std::min(position, m_info.length) - settling, settling / 2);
        std::vector<float> skipped;
        while (m_position < position && !m_ended) {
            skipped.resize(std::min(position - m_position, blockLength) * m_info.channels);
            decode(skipped);
        }
    }

    std::optional<std::string> warning() const override {
        if (m_decoder->damaged())
            return fmt::format("{}: the file is truncated or damaged; using the {:.1f} s that it holds",
                               m_path.string(), m_info.seconds());
        if (m_hasInvalidSamples)
            return m_path.string() + ": some samples are not valid numbers; using silence for them";
        return std::nullopt;
    }

private:
    static constexpr std::int64_t blockLength = 4096;

    std::size_t decode(std::span<float> samples) {
        const std::size_t channels = m_info.channels;
        const std::size_t wanted = samples.size() / channels;
        std::size_t done = 0;
        while (done < wanted && !m_ended) {
            const std::size_t count =
                m_decoder->read(samples.subspan(done * channels, (wanted - done) * channels));
            done += count;
            m_ended = count == 0;
        }
        m_position += done;
        m_info.length = m_ended ? m_position : std::max(m_info.length, m_position);
        return done;
    }

    /// Backs away from `target` until a seek works and lands at most `tolerance` after it.
    void moveBefore(std::int64_t target, std::int64_t tolerance) {
        for (std::int64_t margin = 0;; margin = 2 * margin + blockLength) {
            const std::int64_t attempt = std::max<std::int64_t>(target - margin, 0);
            const std::optional<std::int64_t> reached = m_decoder->seek(attempt);
            if (reached && (attempt == 0 || *reached <= target + tolerance)) {
                m_position = *reached;
                m_ended = false;
                return;
            }
            if (attempt == 0)
                throw Error(m_path, "cannot be read any more");
        }
    }

    fs::path m_path;
    std::unique_ptr<Decoder> m_decoder;
    AudioInfo m_info;
    std::int64_t m_position = 0;
    bool m_ended = false;
    bool m_hasInvalidSamples = false;
};

void requireReadableFile(const fs::path& path) {
    std::error_code unknown;
    if (fs::exists(path, unknown) && !fs::is_regular_file(path))
        throw Error(path,
                    fs::is_directory(path) ? "is a folder, not a sound file" : "is not an ordinary file");
    if (!std::ifstream(path))
        throw Error(path, "cannot be read: " + std::generic_category().message(errno));
    if (fs::file_size(path) == 0)
        throw Error(path, "the file is empty");
}

/// FFmpeg and the 130 libraries behind it take 30 ms to load, so only the files that need it pay for that.
std::unique_ptr<Decoder> openFfmpegDecoder(const fs::path& path) {
#ifdef PITCHLENS_FFMPEG
    void* entry = nullptr;
    try {
        entry = loadFunction(moduleFile("ffmpeg-decoder"), "pitchlensOpenFfmpegDecoder");
    } catch (const Error& error) {
        throw Error(path, fmt::format("needs FFmpeg, which cannot be loaded: {}", error.what()));
    }
    return std::unique_ptr<Decoder>(
        reinterpret_cast<decltype(&pitchlensOpenFfmpegDecoder)>(entry)(path.string().c_str()));
#else
    throw Error(path, "holds no sound that this build can read; without FFmpeg, that is WAV, AIFF, FLAC, "
                      "Ogg, Opus and MP3");
#endif
}

} // namespace

std::unique_ptr<AudioReader> openAudio(const fs::path& path) {
    requireReadableFile(path);
    std::unique_ptr<Decoder> decoder = looksLikeMp3(path) ? openMp3Decoder(path) : openSndfileDecoder(path);
    if (!decoder)
        decoder = openFfmpegDecoder(path);
    if (!decoder || decoder->info().length <= 0)
        throw Error(path, "holds no sound that can be read: it is another kind of file, or too damaged");

    const AudioInfo info = decoder->info();
    if (info.rate < lowestRate || info.rate > highestRate)
        throw Error(path, fmt::format("its sample rate of {} Hz is outside the limits of {} to {} Hz",
                                      info.rate, lowestRate, highestRate));
    if (info.seconds() > mostHours * 3600)
        throw Error(path, fmt::format("claims to last longer than the limit of {} hours", mostHours));
    return std::make_unique<DecodingReader>(path, std::move(decoder));
}

} // namespace pitchlens
