#include "playback/playback_stream.h"

#include "audio/audio_writer.h"
#include "support/error.h"

#include <cmath>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

double tapeSpeed(Pace pace) {
    return pace.keepsPitch ? 1 : pace.speed;
}

/// Bends the top of a sum that would clip.
float limited(float sample) {
    constexpr float knee = 0.8F;
    const float excess = std::abs(sample) - knee;
    return excess <= 0 ? sample : std::copysign(knee + (1 - knee) * std::tanh(excess / (1 - knee)), sample);
}

} // namespace

PlaybackStream::PlaybackStream(Passage passage, int rate, Mix mix, Pace pace)
    : m_rate(rate),
      m_stretchedSpeed(pace.speed / tapeSpeed(pace)),
      m_transposition(12 * std::log2(tapeSpeed(pace))),
      m_recording(std::move(passage), std::lround(rate / tapeSpeed(pace))),
      m_curve(rate, m_transposition),
      m_mix(std::move(mix)) {}

void PlaybackStream::setMix(Mix mix) {
    const std::scoped_lock lock(m_mixTurn);
    std::swap(m_mix, mix);
}

void PlaybackStream::read(std::span<float> samples) {
    std::unique_lock lock(m_mixTurn);
    const Mix mix = m_mix;
    lock.unlock();
    for (std::size_t index = 0; index + channels <= samples.size(); index += channels, ++m_given) {
        if (m_given % blockLength == 0)
            makeBlock(mix);
        for (int ear = 0; ear < channels; ++ear)
            samples[index + ear] = m_block[ear][m_given % blockLength];
    }
}

void PlaybackStream::makeBlock(const Mix& mix) {
    if (!m_readRecording) {
        m_readRecording = std::bind_front(&LoopedRecording::read, &m_recording);
        if (m_stretchedSpeed != 1)
            m_readRecording = stretched(m_readRecording, m_rate, m_stretchedSpeed);
    }
    StereoBlock source{};
    const auto add = [&](double level, int ownEar) {
        for (int ear = 0; ear < channels; ++ear)
            for (int index = 0; index < blockLength; ++index)
                m_block[mix.isSplit ? ownEar : ear][index] +=
                    (mix.isSplit ? level / 2 : level) * source[ear][index];
    };
    m_block = {};
    m_readRecording(source);
    add(mix.recordingLevel, 0);
    const double moment = momentAfter(m_given + blockLength / 2);
    if (mix.notesLevel > 0) {
        if (!m_notes)
            m_notes.emplace(m_rate, m_transposition);
        m_notes->render(mix, moment, source);
        add(mix.notesLevel, 1);
    }
    if (mix.curveLevel > 0) {
        m_curve.render(*mix.curve, moment, source);
        add(mix.curveLevel, 1);
    }
    if (mix.notesLevel > 0 || mix.curveLevel > 0)
        for (auto& ear : m_block)
            std::ranges::transform(ear, ear.begin(), limited);
}

double PlaybackStream::momentAfter(std::int64_t count) const {
    return m_recording.momentAfter(std::llround(count * m_stretchedSpeed));
}

void renderMix(const fs::path& output, const fs::path& recording, Channel channel, Range time, const Mix& mix,
               Pace pace, const Job& job) {
    constexpr int rate = 48000;
    constexpr double mostHours = 6; // a WAV file holds no more
    if (time.length() / pace.speed > mostHours * 3600)
        throw Error(output, "would last over the limit of six hours; export a passage");
    if (std::error_code unknown; fs::equivalent(output, recording, unknown))
        throw Error(output, "is the recording itself; choose another name");
    PlaybackStream stream({recording, channel, time.from}, rate, mix, pace);
    const std::int64_t length = std::llround(time.length() / pace.speed * rate);
    streamAudio(output, rate, PlaybackStream::channels, [&](const SampleSink& write) {
        std::vector<float> samples;
        for (std::int64_t done = 0; done < length; done += rate) {
            job.progress(static_cast<double>(done) / length);
            samples.resize(std::min<std::int64_t>(rate, length - done) * PlaybackStream::channels);
            stream.read(samples);
            write(samples);
        }
    });
}

} // namespace pitchlens
