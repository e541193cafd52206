#include "audio/decoder.h"

#include <sndfile.hh>

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <sstream>

#include <fcntl.h>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// By descriptor, because with a name libsndfile takes any bytes for sound if the ending suggests it.
SndfileHandle openHandle(const fs::path& path) {
    static std::mutex mutex; // opening writes to libsndfile's global error state
    const std::scoped_lock lock(mutex);
    return {open(path.c_str(), O_RDONLY | O_CLOEXEC), true};
}

/// libsndfile shortens a truncated file's length to what is there, and tells only its log.
bool logShowsTruncation(SndfileHandle& file) {
    // What programs write for a size that they do not know yet.
    constexpr std::array streamedSizes{0xFFFFFFFFLL, 0x7FFFFFFFLL, 0x7FFFF000LL, 0x80000000LL, 0x7F000008LL};
    std::array<char, 4096> log{};
    file.command(SFC_GET_LOG_INFO, log.data(), log.size());
    std::istringstream lines(log.data());
    for (std::string line; std::getline(lines, line);) {
        if (line.find("lacks an end-of-stream") != std::string::npos ||
            line.find("unk after the last page") != std::string::npos ||
            line.find("truncated") != std::string::npos)
            return true;
        std::istringstream words(line); // "data : 800 (should be 400)"
        std::string chunk, colon, should, be;
        long long declared = 0, present = 0;
        if (words >> chunk >> colon >> declared >> should >> be >> present && declared > present &&
            (chunk == "data" || chunk == "SSND" || chunk == "riff" || chunk == "Size"))
            return std::ranges::find(streamedSizes, declared) == streamedSizes.end();
    }
    return false;
}

class SndfileDecoder : public Decoder {
public:
    SndfileDecoder(fs::path path, const SndfileHandle& file)
        : m_path(std::move(path)),
          m_file(file),
          m_info{file.samplerate(), file.channels(), file.frames()},
          m_damaged(logShowsTruncation(m_file)) {
        const bool unknown = m_info.length == SF_COUNT_MAX;
        const bool unchecked = (m_file.format() & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
        if (unknown || (unchecked && !holds(m_info.length - 1))) {
            m_damaged = m_damaged || !unknown;
            m_info.length = measureLength();
        }
        moveTo(0);
    }

    AudioInfo info() const override { return m_info; }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t count = m_file.readf(samples.data(), samples.size() / m_info.channels);
        m_position += count;
        m_damaged =
            m_damaged || m_file.error() != SF_ERR_NO_ERROR || (count == 0 && m_position < m_info.length);
        return count;
    }

    std::optional<std::int64_t> seek(std::int64_t position) override {
        return moveTo(position) ? std::optional(position) : std::nullopt;
    }

    double settlingTime() const override {
        return (m_file.format() & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS ? 0.4 : 0;
    }

    bool damaged() const override { return m_damaged; }

private:
    bool moveTo(std::int64_t position) {
        if (position != m_position && m_file.seek(position, SEEK_SET) != position) {
            m_file = openHandle(m_path); // a failed seek leaves FLAC's decoder unusable
            m_position = 0;
        } else {
            m_position = position;
        }
        return m_position == position;
    }

    bool holds(std::int64_t position) {
        std::vector<float> samples(m_info.channels);
        if (!moveTo(position) || m_file.readf(samples.data(), 1) != 1)
            return false;
        ++m_position;
        return true;
    }

    /// By bisection: decoding an hour to count it would take seconds.
    std::int64_t measureLength() {
        std::int64_t low = 0;
        std::int64_t high = std::min<std::int64_t>(m_info.length, 1LL << 36); // FLAC's limit
        while (low < high) {
            const std::int64_t middle = low + (high - low) / 2;
            if (holds(middle))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    fs::path m_path;
    SndfileHandle m_file;
    AudioInfo m_info;
    std::int64_t m_position = 0;
    bool m_damaged;
};

} // namespace

std::unique_ptr<Decoder> openSndfileDecoder(const fs::path& path) {
    SndfileHandle file = openHandle(path);
    // A recorder that never finished its WAV leaves the size at 0. FFmpeg reads such a file.
    if (file.frames() <= 0 || !file.rawHandle())
        return nullptr;
    return std::make_unique<SndfileDecoder>(path, file);
}

} // namespace pitchlens
