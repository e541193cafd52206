#include "audio/ffmpeg/sound_track.h"

#include <algorithm>
#include <mutex>
#include <span>
#include <string_view>

namespace pitchlens {
namespace {

/// Only containers that hold their sound themselves: a playlist could name other files, or addresses.
constexpr const char* allowedContainers =
    "aac,ac3,aiff,amr,ape,asf,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv";

AVFormatContext* openContainer(const std::string& path) {
    static std::once_flag silenced;
    std::call_once(silenced, av_log_set_level, AV_LOG_QUIET);
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", allowedContainers, 0);
    AVFormatContext* format = nullptr; // stays null on failure
    avformat_open_input(&format, ("file:" + path).c_str(), nullptr, &options);
    av_dict_free(&options);
    return format;
}

} // namespace

std::unique_ptr<SoundTrack> SoundTrack::open(const std::string& path) {
    auto track = std::make_unique<SoundTrack>();
    AVFormatContext* format = openContainer(path);
    track->m_format.reset(format);
    if (!format || avformat_find_stream_info(format, nullptr) < 0)
        return nullptr;
    const AVCodec* codec = nullptr;
    const int index = av_find_best_stream(format, AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0);
    if (index < 0)
        return nullptr;
    for (AVStream* stream : std::span(format->streams, format->nb_streams))
        stream->discard = stream->index == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    track->m_stream = format->streams[index];

    AVCodecContext* context = avcodec_alloc_context3(codec);
    track->m_codec.reset(context);
    if (!context || avcodec_parameters_to_context(context, track->m_stream->codecpar) < 0)
        return nullptr;
    context->pkt_timebase =
        track->m_stream->time_base; // so that dropping the encoder's delay moves the times
    return avcodec_open2(context, codec, nullptr) < 0 ? nullptr : std::move(track);
}

bool SoundTrack::nextPacket() {
    int status = 0;
    do {
        av_packet_unref(m_packet.get());
        status = av_read_frame(m_format.get(), m_packet.get());
    } while (status >= 0 && m_packet->stream_index != m_stream->index);
    m_damaged = m_damaged || (status < 0 && status != AVERROR_EOF);
    return status >= 0;
}

const AVFrame* SoundTrack::nextFrame() {
    for (bool drained = false;;) {
        const int status = avcodec_receive_frame(m_codec.get(), m_frame.get());
        if (status >= 0)
            return m_frame.get();
        if (status == AVERROR_EOF || drained)
            return nullptr;
        drained = !nextPacket();
        const int sent = avcodec_send_packet(m_codec.get(), drained ? nullptr : m_packet.get());
        m_damaged = m_damaged || status != AVERROR(EAGAIN) || (sent < 0 && !drained);
    }
}

std::optional<double> SoundTrack::timeOf(const AVFrame& frame) const {
    if (frame.pts == AV_NOPTS_VALUE)
        return std::nullopt;
    return frame.pts * av_q2d(m_stream->time_base);
}

bool SoundTrack::seek(double time) {
    // A Matroska video has an index for its pictures only.
    const int video = av_find_best_stream(m_format.get(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    const bool byPictures = video >= 0 && std::string_view(m_format->iformat->name).starts_with("matroska") &&
                            !(m_format->streams[video]->disposition & AV_DISPOSITION_ATTACHED_PIC);
    const AVStream* stream = byPictures ? m_format->streams[video] : m_stream;
    avcodec_flush_buffers(m_codec.get());
    return av_seek_frame(m_format.get(), stream->index, std::llround(time / av_q2d(stream->time_base)),
                         AVSEEK_FLAG_BACKWARD) >= 0;
}

std::optional<double> SoundTrack::declaredDuration() const {
    if (m_format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE)
        return std::nullopt;
    if (m_stream->duration > 0)
        return m_stream->duration * av_q2d(m_stream->time_base);
    if (m_format->duration > 0)
        return static_cast<double>(m_format->duration) / AV_TIME_BASE;
    return std::nullopt;
}

double SoundTrack::skipToEnd() {
    double end = 0;
    while (nextPacket())
        if (m_packet->pts != AV_NOPTS_VALUE)
            end = std::max(end, static_cast<double>(m_packet->pts) + m_packet->duration);
    return end * av_q2d(m_stream->time_base);
}

} // namespace pitchlens
