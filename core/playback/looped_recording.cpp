#include "playback/looped_recording.h"

#include <cmath>

namespace pitchlens {
namespace {

constexpr double fadeSeconds = 0.003; // keeps a loop's seam from clicking

} // namespace

LoopedRecording::LoopedRecording(Passage passage, int rate)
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

void LoopedRecording::read(StereoBlock& block) {
    block = {};
    if (m_passage.file.empty())
        return;
    if (m_readers.empty())
        open();
    for (std::int64_t done = 0; done < blockLength;) {
        const std::int64_t position = positionAfter(m_given + done);
        const std::int64_t length = std::min(blockLength - done, m_loopEnd - position);
        for (std::size_t ear = 0; ear < m_readers.size(); ++ear) {
            if (position != m_readerPosition)
                m_readers[ear]->seek(position);
            m_readers[ear]->read(std::span(block[ear]).subspan(done, length));
            for (std::int64_t index = 0; index < length; ++index)
                block[ear][done + index] *= gainAt(position + index);
        }
        m_readerPosition = position + length;
        done += length;
    }
    m_given += blockLength;
    if (m_readers.size() == 1)
        block[1] = block[0];
}

void LoopedRecording::open() {
    const bool stereo = !m_passage.channel && openAudio(m_passage.file)->info().channels == 2;
    for (const Channel& channel : stereo ? std::vector<Channel>{0, 1} : std::vector{m_passage.channel})
        m_readers.push_back(std::make_unique<MonoReader>(m_passage.file, m_rate, channel));
}

std::int64_t LoopedRecording::positionAfter(std::int64_t count) const {
    const std::int64_t straight = m_start + count;
    return straight < m_loopEnd ? straight : m_loopStart + (straight - m_loopEnd) % (m_loopEnd - m_loopStart);
}

float LoopedRecording::gainAt(std::int64_t position) const {
    const std::int64_t toSeam = std::min(std::abs(position - m_loopStart), m_loopEnd - position);
    return std::min(1.0, toSeam / (fadeSeconds * m_rate));
}

} // namespace pitchlens
