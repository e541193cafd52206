#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pitchlens {

template <auto release>
struct Release {
    void operator()(auto* object) const { release(&object); }
};

/// Owns an object that FFmpeg frees through a pointer to its pointer.
template <typename Object, auto release>
using Owned = std::unique_ptr<Object, Release<release>>;

/// The main sound track of a local file, as decoded frames. Times are in seconds on the file's own clock.
class SoundTrack {
public:
    /// Null if the file has no sound that FFmpeg can decode.
    static std::unique_ptr<SoundTrack> open(const std::string& path);

    /// Valid until the next call; null at the end.
    const AVFrame* nextFrame();

    std::optional<double> timeOf(const AVFrame& frame) const;

    /// Whether the file's clock is too coarse to tell one sample from the next.
    bool roundsTimes() const { return av_q2d(m_stream->time_base) * m_codec->sample_rate > 1.5; }

    /// To a place at or before `time`, in most containers.
    bool seek(double time);

    /// None if the file does not say.
    std::optional<double> declaredDuration() const;

    /// Reads past all remaining packets without decoding them, and returns when the last one ends.
    double skipToEnd();

    /// Whether a packet could not be read or decoded since the last call.
    bool takeDamage() { return std::exchange(m_damaged, false); }

private:
    bool nextPacket();

    Owned<AVFormatContext, avformat_close_input> m_format;
    Owned<AVCodecContext, avcodec_free_context> m_codec;
    Owned<AVPacket, av_packet_free> m_packet{av_packet_alloc()};
    Owned<AVFrame, av_frame_free> m_frame{av_frame_alloc()};
    AVStream* m_stream = nullptr;
    bool m_damaged = false;
};

} // namespace pitchlens
