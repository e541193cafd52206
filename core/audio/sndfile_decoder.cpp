#include "audio/decoder.h"
#include "audio/virtual_file.h"

#include <sndfile.hh>

#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>
#include <sstream>
#include <utility>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int largestOggPage = 65307;         // bytes
constexpr int longestVorbisPage = 255 * 2048; // samples

/// Of the Ogg page at the start of `bytes`; 0 if it is cut short.
std::size_t wholePageSize(std::string_view bytes) {
    constexpr std::size_t headerSize = 27; // its last byte counts the segment sizes that follow
    if (bytes.size() < headerSize)
        return 0;
    const unsigned char segments = bytes[headerSize - 1];
    std::size_t size = headerSize + segments;
    for (const unsigned char segment : bytes.substr(headerSize, segments))
        size += segment;
    return size <= bytes.size() ? size : 0;
}

/// A file without its name, from which libsndfile would take any bytes for sound if the ending suggests it.
class Source : public VirtualFile {
public:
    explicit Source(const fs::path& path) : m_stream(path, std::ios::binary), m_size(fs::file_size(path)) {}

    SndfileHandle open() {
        static std::mutex mutex; // opening writes to libsndfile's global error state
        const std::scoped_lock lock(mutex);
        SF_VIRTUAL_IO io = callbacks();
        rewind();
        return {io, static_cast<VirtualFile*>(this)};
    }

    /// Ends the file with its last whole page. Behind half a page or a tag, libsndfile finds no length.
    void trimToOggPage() {
        std::string tail(std::min<sf_count_t>(m_size, largestOggPage), '\0');
        readAt(m_size - std::ssize(tail), tail.data(), std::ssize(tail));
        const std::size_t start = tail.rfind("OggS");
        if (start == std::string::npos)
            return;
        const std::string_view page = std::string_view(tail).substr(start);
        m_size -= page.size() - wholePageSize(page);
    }

private:
    sf_count_t size() const override { return m_size; }
    sf_count_t read(void* bytes, sf_count_t count) override { return readAt(position(), bytes, count); }

    sf_count_t readAt(sf_count_t offset, void* bytes, sf_count_t count) {
        m_stream.clear();
        m_stream.seekg(offset).read(static_cast<char*>(bytes),
                                    std::clamp<sf_count_t>(m_size - offset, 0, count));
        return m_stream.gcount();
    }

    std::ifstream m_stream;
    sf_count_t m_size;
};

/// libsndfile shortens a truncated file's length to what is there, and tells only its log.
bool logShowsTruncation(SndfileHandle& file) {
    // What programs write for a size that they do not know yet.
    constexpr std::array streamedSizes{0xFFFFFFFFLL, 0x7FFFFFFFLL, 0x7FFFF000LL, 0x80000000LL, 0x7F000008LL};
    std::array<char, 4096> log{};
    file.command(SFC_GET_LOG_INFO, log.data(), log.size());
    std::istringstream lines(log.data());
    for (std::string line; std::getline(lines, line);) {
        for (const char* sign : {"lacks an end-of-stream", "does not match value from 'ds64'"})
            if (line.find(sign) != std::string::npos)
                return true;
        std::istringstream words(line); // "data : 800 (should be 400)"
        std::string chunk, colon, should, be;
        long long declared = 0, present = 0;
        if (words >> chunk >> colon >> declared >> should >> be >> present && declared > present &&
            (chunk == "data" || chunk == "SSND" || chunk == "riff"))
            return std::ranges::find(streamedSizes, declared) == streamedSizes.end();
    }
    return false;
}

class SndfileDecoder : public Decoder {
public:
    explicit SndfileDecoder(const fs::path& path) : m_source(path), m_file(m_source.open()) {}

    bool open() {
        if (container() == SF_FORMAT_OGG && m_file.frames() == SF_COUNT_MAX) {
            m_source.trimToOggPage();
            m_file = m_source.open();
        }
        m_info = {m_file.samplerate(), m_file.channels(), m_file.frames()};
        // Left to FFmpeg: a WAV whose recorder never wrote the size, and one that holds MP3.
        if (!m_file.rawHandle() || m_info.length <= 0 || codec() == SF_FORMAT_MPEG_LAYER_III)
            return false;
        m_damaged = logShowsTruncation(m_file);
        if (container() == SF_FORMAT_FLAC)
            checkFlacLength();
        return m_info.length != SF_COUNT_MAX;
    }

    AudioInfo info() const override { return m_info; }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t wanted = samples.size() / m_info.channels;
        sf_count_t count = m_position < m_holeEnd ? 0 : m_file.readf(samples.data(), wanted);
        if (m_position + count < m_info.length) // after the end, a tag would count as an error
            m_damaged = m_damaged || count == 0 || m_file.error() != SF_ERR_NO_ERROR;
        if (count == 0 && (m_position < m_holeEnd || skipHole())) {
            count = std::min<sf_count_t>(wanted, m_holeEnd - m_position);
            std::fill_n(samples.begin(), count * m_info.channels, 0.0F);
        }
        m_position += count;
        return count;
    }

    std::optional<std::int64_t> seek(std::int64_t position) override {
        std::int64_t target = position;
        if (codec() == SF_FORMAT_VORBIS) // libsndfile 1.2 misplaces a seek into the last page
            target = std::clamp<std::int64_t>(m_info.length - longestVorbisPage, 0, position);
        const bool onTheWay = target <= m_position && m_position <= position;
        return onTheWay || moveTo(target) ? std::optional(m_position) : std::nullopt;
    }

    double settlingTime() const override { return codec() == SF_FORMAT_OPUS ? 0.4 : 0; }
    bool damaged() const override { return m_damaged; }

private:
    int container() const { return m_file.format() & SF_FORMAT_TYPEMASK; }
    int codec() const { return m_file.format() & SF_FORMAT_SUBMASK; }

    /// FLAC's decoder stops at unreadable bytes. Looks for sound in the seconds after them.
    bool skipHole() {
        if (container() != SF_FORMAT_FLAC)
            return false;
        const std::int64_t start = m_position;
        for (std::int64_t size = 4096; size < 1 << 20 && start + size < m_info.length; size *= 2)
            if (moveTo(start + size)) {
                m_holeEnd = std::exchange(m_position, start);
                return true;
            }
        return false;
    }

    bool moveTo(std::int64_t position) {
        m_holeEnd = 0;
        if (m_file.seek(position, SEEK_SET) == position) {
            m_position = position;
        } else {
            m_file = m_source.open(); // a failed seek leaves FLAC's decoder unusable
            m_position = 0;
        }
        return m_position == position;
    }

    /// The header's length is wrong in a truncated file and missing in a streamed one. The check stays
    /// clear of the very end: if that is missing, libFLAC decodes the whole file to look for it.
    void checkFlacLength() {
        const bool stated = m_info.length != SF_COUNT_MAX;
        if (!stated || !moveTo(m_info.length - 1 - m_info.length / 50)) {
            m_info.length = measureFlacLength();
            m_damaged = stated;
        }
        moveTo(0);
    }

    /// Bisects, since decoding an hour would take seconds, and decodes the rest, where seeks are slow.
    std::int64_t measureFlacLength() {
        std::int64_t low = 0;
        std::int64_t high = std::min<std::int64_t>(m_info.length, 1LL << 36); // the format's limit
        while (high - low > 1 << 21) {
            const std::int64_t middle = low + (high - low) / 2;
            (moveTo(middle) ? low : high) = middle;
        }
        moveTo(low);
        std::vector<float> block(4096 * m_info.channels);
        while (const sf_count_t count = m_file.readf(block.data(), 4096))
            m_position += count;
        return m_position;
    }

    Source m_source;
    SndfileHandle m_file;
    AudioInfo m_info;
    std::int64_t m_position = 0;
    std::int64_t m_holeEnd = 0; ///< silence is given up to here, where the file then goes on
    bool m_damaged = false;
};

} // namespace

std::unique_ptr<Decoder> openSndfileDecoder(const fs::path& path) {
    auto decoder = std::make_unique<SndfileDecoder>(path);
    return decoder->open() ? std::move(decoder) : nullptr;
}

} // namespace pitchlens
