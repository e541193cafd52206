#include "audio/playback_stream.h"

#include <cmath>

namespace pitchlens {
namespace {

constexpr double fadeSeconds = 0.003; // keeps a loop's seam from clicking

} // namespace

PlaybackStream::PlaybackStream(Passage passage, int rate)
    : m_passage(std::move(passage)), m_rate(rate), m_start(std::llround(m_passage.start * rate)) {
    if (!m_passage.loop)
        return;
    const std::int64_t from = std::llround(m_passage.loop->from * rate);
    const std::int64_t to = std::llround(m_passage.loop->to * rate);
    if (from < to && m_start < to) {
        m_loopStart = from;
        m_loopEnd = to;
    }
}

void PlaybackStream::read(std::span<float> samples) {
    if (m_readers.empty())
        open();
    while (samples.size() >= channels) {
        const std::int64_t position = positionAfter(m_given);
        const std::int64_t length = std::min<std::int64_t>(samples.size() / channels, m_loopEnd - position);
        readPiece(samples.first(length * channels), position);
        samples = samples.subspan(length * channels);
        m_given += length;
    }
}

void PlaybackStream::open() {
    const bool stereo = !m_passage.channel && openAudio(m_passage.file)->info().channels == channels;
    for (const Channel& channel : stereo ? std::vector<Channel>{0, 1} : std::vector{m_passage.channel})
        m_readers.push_back(std::make_unique<MonoReader>(m_passage.file, m_rate, channel));
}

void PlaybackStream::readPiece(std::span<float> samples, std::int64_t position) {
    m_mono.resize(samples.size() / channels);
    for (std::size_t ear = 0; ear < channels; ++ear) {
        if (ear < m_readers.size()) {
            if (position != m_readerPosition)
                m_readers[ear]->seek(position);
            std::fill(m_mono.begin() + m_readers[ear]->read(m_mono), m_mono.end(), 0.0F);
        }
        for (std::size_t index = 0; index < m_mono.size(); ++index)
            samples[index * channels + ear] = m_mono[index] * gainAt(position + index);
    }
    m_readerPosition = position + std::ssize(m_mono);
}

std::int64_t PlaybackStream::positionAfter(std::int64_t count) const {
    const std::int64_t straight = m_start + count;
    return straight < m_loopEnd ? straight : m_loopStart + (straight - m_loopEnd) % (m_loopEnd - m_loopStart);
}

float PlaybackStream::gainAt(std::int64_t position) const {
    const std::int64_t toSeam = std::min(std::abs(position - m_loopStart), m_loopEnd - position);
    return std::min(1.0, toSeam / (fadeSeconds * m_rate));
}

} // namespace pitchlens
