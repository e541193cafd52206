#include "audio/decoder.h"
#include "audio/ffmpeg/sound_track.h"

extern "C" {
#include <libswresample/swresample.h>
}

#include <algorithm>

namespace pitchlens {
namespace {

// A jump in the frames' times is filled with silence, so that what follows keeps its place. Shorter jumps
// are jitter, unless packets were lost, and longer ones a clock that was reset.
constexpr double shortestGap = 0.1; // seconds
constexpr double shortestLoss = 0.015;
constexpr double longestGap = 30;

/// Matroska rounds times to milliseconds.
constexpr double timeRounding = 0.0011;

/// A video's sound may end this many seconds before the video does without being truncated.
constexpr double durationSlack = 0.5;

class FfmpegDecoder : public Decoder {
public:
    explicit FfmpegDecoder(std::string path) : m_path(std::move(path)) {}

    bool open() {
        if (!rewind())
            return false;
        if (const std::optional<double> duration = m_track->declaredDuration()) {
            m_info.length = samplesIn(*duration);
            return true;
        }
        m_info.length = std::max(samplesIn(m_track->skipToEnd() - m_origin), pendingCount());
        return rewind();
    }

    AudioInfo info() const override { return m_info; }

    std::size_t read(std::span<float> samples) override {
        // What the last frame holds beyond the declared length is the encoder's padding.
        const std::int64_t left = m_info.length - m_position;
        if ((m_pending.empty() || left == 0) && !decodeMore()) {
            m_damaged = m_damaged || left > samplesIn(durationSlack);
            return 0;
        }
        std::int64_t count = std::min<std::int64_t>(pendingCount(), samples.size() / m_info.channels);
        if (left > 0)
            count = std::min(count, left);
        const auto end = m_pending.begin() + count * m_info.channels;
        std::copy(m_pending.begin(), end, samples.begin());
        m_pending.erase(m_pending.begin(), end);
        m_position += count;
        return count;
    }

    std::optional<std::int64_t> seek(std::int64_t position) override {
        if (position == 0)
            return rewind() ? std::optional(0) : std::nullopt;
        m_pending.clear();
        if (!m_track->seek(m_origin + static_cast<double>(position) / m_info.rate))
            return std::nullopt;
        const AVFrame* frame = m_track->nextFrame();
        m_track->takeDamage(); // a seek may land within a packet
        const std::optional<std::int64_t> reached = frame ? positionOf(*frame) : std::nullopt;
        if (!reached)
            return std::nullopt;
        // Most codecs' frames are equally long, which gives back what rounding took.
        const std::int64_t offGrid = std::remainder(*reached - m_firstFrameLength, frame->nb_samples);
        const bool rounded = m_track->roundsTimes() && std::abs(offGrid) <= samplesIn(timeRounding);
        m_position = *reached - (rounded ? offGrid : 0);
        append(*frame);
        return m_position;
    }

    double settlingTime() const override { return 0.4; }
    bool damaged() const override { return m_damaged; }

private:
    /// Opens the file again: only a fresh decoder drops the encoder's delay in every container.
    bool rewind() {
        std::unique_ptr<SoundTrack> track = SoundTrack::open(m_path);
        const AVFrame* first = track ? track->nextFrame() : nullptr;
        if (!first)
            return false;
        m_track = std::move(track);
        if (m_info.channels == 0)
            m_info = {first->sample_rate, first->ch_layout.nb_channels};
        m_origin = m_track->timeOf(*first).value_or(0);
        m_firstFrameLength = first->nb_samples;
        m_position = 0;
        m_pending.clear();
        append(*first);
        return !m_pending.empty();
    }

    std::int64_t samplesIn(double seconds) const {
        return std::llround(std::clamp(seconds * m_info.rate, -1e18, 1e18));
    }

    std::int64_t pendingCount() const { return std::ssize(m_pending) / m_info.channels; }

    std::optional<std::int64_t> positionOf(const AVFrame& frame) const {
        const std::optional<double> time = m_track->timeOf(frame);
        return time ? std::optional(samplesIn(*time - m_origin)) : std::nullopt;
    }

    bool decodeMore() {
        const std::size_t before = m_pending.size();
        while (m_pending.size() == before) {
            const AVFrame* frame = m_track->nextFrame();
            m_damaged = m_track->takeDamage() || m_damaged;
            if (!frame)
                return false;
            const std::int64_t expected = m_position + pendingCount();
            const std::int64_t gap = positionOf(*frame).value_or(expected) - expected;
            if (gap > samplesIn(m_damaged ? shortestLoss : shortestGap) && gap < samplesIn(longestGap))
                m_pending.resize(m_pending.size() + gap * m_info.channels);
            append(*frame);
        }
        return true;
    }

    /// Converts to interleaved floats at the first frame's rate and channel count; broadcasts change both.
    void append(const AVFrame& frame) {
        const Owned<AVFrame, av_frame_free> converted(av_frame_alloc());
        const auto convert = [&] {
            converted->format = AV_SAMPLE_FMT_FLT;
            converted->sample_rate = m_info.rate;
            if (frame.ch_layout.nb_channels == m_info.channels)
                av_channel_layout_copy(&converted->ch_layout, &frame.ch_layout);
            else
                av_channel_layout_default(&converted->ch_layout, m_info.channels);
            return swr_convert_frame(m_converter.get(), converted.get(), &frame) >= 0;
        };
        if (!convert()) {
            swr_close(m_converter.get()); // a closed converter takes its settings from the frames
            if (!convert()) {
                m_damaged = true;
                return;
            }
        }
        const auto* samples = reinterpret_cast<const float*>(converted->data[0]);
        m_pending.insert(m_pending.end(), samples, samples + converted->nb_samples * m_info.channels);
    }

    std::string m_path;
    std::unique_ptr<SoundTrack> m_track;
    Owned<SwrContext, swr_free> m_converter{swr_alloc()};
    AudioInfo m_info;
    double m_origin = 0;          ///< the track's time at position 0
    int m_firstFrameLength = 0;   ///< shortened by the encoder's delay
    std::vector<float> m_pending; ///< decoded, not yet read
    std::int64_t m_position = 0;  ///< of the first pending sample
    bool m_damaged = false;
};

} // namespace

Decoder* pitchlensOpenFfmpegDecoder(const char* path) {
    auto decoder = std::make_unique<FfmpegDecoder>(path);
    return decoder->open() ? decoder.release() : nullptr;
}

} // namespace pitchlens
