// MP3 goes straight to mpg123, the decoder inside libsndfile. Through libsndfile it would print to standard
// error, and a variable-rate file without a header would be cut off at a guess of its length.

#include "audio/decoder.h"

#include <mpg123.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

// In samples, for layer III.
constexpr int decoderDelay = 529;
constexpr int usualEncoderDelay = 576; // LAME's, for a file that does not state its own

constexpr int mostPadding = 1 << 16; // zero bytes, which taggers leave before the first frame

/// Through stdio's buffer, as mpg123 alone makes two system calls for each frame.
bool openBuffered(mpg123_handle* handle, const fs::path& path) {
    mpg123_replace_reader_handle(
        handle,
        [](void* file, void* bytes, std::size_t count) -> ssize_t {
            return std::fread(bytes, 1, count, static_cast<std::FILE*>(file));
        },
        [](void* file, off_t offset, int whence) -> off_t {
            auto* stream = static_cast<std::FILE*>(file);
            return fseeko(stream, offset, whence) == 0 ? ftello(stream) : -1;
        },
        [](void* file) { std::fclose(static_cast<std::FILE*>(file)); });
    std::FILE* file = std::fopen(path.string().c_str(), "rb");
    return file && mpg123_open_handle(handle, file) == MPG123_OK;
}

class Mp3Decoder : public Decoder {
public:
    bool open(const fs::path& path) {
        mpg123_handle* handle = m_handle.get();
        mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0);
        mpg123_param(handle, MPG123_REMOVE_FLAGS, MPG123_GAPLESS, 0); // it gives up on truncated files
        mpg123_param(handle, MPG123_INDEX_SIZE, -1000, 0); // a growing index, so that seeks are direct
        mpg123_param(handle, MPG123_PREFRAMES, 12, 0);     // a frame borrows bits from those before it
        long rate = 0;
        int encoding = 0;
        mpg123_frameinfo frame{};
        if (!openBuffered(handle, path) ||
            mpg123_getformat(handle, &rate, &m_info.channels, &encoding) != MPG123_OK ||
            mpg123_info(handle, &frame) != MPG123_OK)
            return false;
        m_info.rate = rate;
        // Where joined files change format, mpg123 now converts to the first one's.
        mpg123_format_none(handle);
        mpg123_format(handle, rate, m_info.channels, MPG123_ENC_FLOAT_32);
        mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0);

        measure(frame.layer);
        return m_info.length > 0 && seek(0);
    }

    AudioInfo info() const override { return m_info; }

    std::size_t read(std::span<float> samples) override {
        const std::int64_t left = m_info.length + m_delay - mpg123_tell(m_handle.get());
        if (left <= 0)
            return 0;
        samples = samples.first(std::min<std::size_t>(samples.size(), left * m_info.channels));
        std::size_t bytes = 0;
        int status = MPG123_NEW_FORMAT;
        while (status == MPG123_NEW_FORMAT && bytes == 0)
            status = mpg123_read(m_handle.get(), samples.data(), samples.size_bytes(), &bytes);
        m_damaged = m_damaged || status == MPG123_ERR;
        return bytes / sizeof(float) / m_info.channels;
    }

    std::optional<std::int64_t> seek(std::int64_t position) override {
        const off_t reached = mpg123_seek(m_handle.get(), position + m_delay, SEEK_SET);
        return reached < 0 ? std::nullopt : std::optional(reached - m_delay);
    }

    double settlingTime() const override { return 0; }
    bool damaged() const override { return m_damaged; }

private:
    /// Finds the take among the decoded samples.
    void measure(int layer) {
        mpg123_handle* handle = m_handle.get();
        long delay = -1, padding = -1;
        mpg123_getstate(handle, MPG123_ENC_DELAY, &delay, nullptr);
        mpg123_getstate(handle, MPG123_ENC_PADDING, &padding, nullptr);
        const bool hasHeader = delay >= 0;
        const std::int64_t declared = mpg123_length(handle);
        mpg123_scan(handle); // does not decode
        const std::int64_t present = mpg123_length(handle);
        if (layer == 3)
            m_delay = (hasHeader ? delay : usualEncoderDelay) + decoderDelay;
        m_info.length = present - m_delay;
        if (hasHeader && present == declared)
            m_info.length -= std::max<long>(padding - decoderDelay, 0);
        m_damaged = hasHeader && present < declared;
    }

    std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> m_handle{mpg123_new(nullptr, nullptr),
                                                                      mpg123_delete};
    AudioInfo m_info;
    int m_delay = 0; ///< decoded samples before the take
    bool m_damaged = false;
};

} // namespace

bool looksLikeMp3(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::array<unsigned char, 10> head{};
    for (;;) {
        for (int padding = 0; padding < mostPadding && file.peek() == 0; ++padding)
            file.ignore();
        if (!file.read(reinterpret_cast<char*>(head.data()), head.size()))
            return false;
        if (head[0] != 'I' || head[1] != 'D' || head[2] != '3')
            return head[0] == 0xFF && (head[1] & 0xE0) == 0xE0 && (head[1] & 0x06) != 0; // layer 0 is AAC
        file.seekg(head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9], std::ios::cur);
    }
}

std::unique_ptr<Decoder> openMp3Decoder(const fs::path& path) {
    auto decoder = std::make_unique<Mp3Decoder>();
    return decoder->open(path) ? std::move(decoder) : nullptr;
}

} // namespace pitchlens
