#include "dsp/spectrogram.h"

#include "support/random.h"

#include <algorithm>

namespace pitchlens {
namespace {

constexpr std::int64_t framesPerBlock = 512;
constexpr std::int64_t framesPerExcerpt = 16;
constexpr int binCount = Spectrogram::settings.binCount;

const Vqt& transform() {
    static const Vqt vqt(Spectrogram::settings);
    return vqt;
}

} // namespace

Spectrogram::Spectrogram(std::filesystem::path file, Channel channel)
    : m_file(std::move(file)), m_channel(channel) {}

std::vector<std::uint8_t> Spectrogram::levels(ColumnRun columns, const Job& job) {
    const std::scoped_lock lock(m_turn);
    std::vector<std::uint8_t> result;
    appendLevels(columns, result, job);
    return result;
}

std::vector<std::uint8_t> Spectrogram::sketch(ColumnRun columns, const Job& job) {
    const std::scoped_lock lock(m_turn);
    const std::int64_t length = std::min(framesPerExcerpt, columns.framesEach);
    std::vector<std::uint8_t> result;
    for (int column = 0; column < columns.count; ++column) {
        const std::int64_t first = columns.firstFrame + column * columns.framesEach;
        appendLevels({first + Random(first).integer(0, columns.framesEach - length), length, 1}, result, job);
    }
    return result;
}

void Spectrogram::appendLevels(ColumnRun columns, std::vector<std::uint8_t>& levels, const Job& job) {
    const auto levelOf = [&](float summedPower) {
        const float level = (10 * std::log10(summedPower / columns.framesEach) - quietest) / decibelsPerLevel;
        return static_cast<std::uint8_t>(std::min(255.0F, std::max(0.0F, level + 0.5F)));
    };
    std::array<float, binCount> power{};
    const std::int64_t total = columns.count * columns.framesEach;
    for (std::int64_t done = 0; done < total;) {
        job.throwIfStopped();
        const auto block = magnitudes(columns.firstFrame + done, std::min(framesPerBlock, total - done));
        for (auto frame = block.begin(); frame != block.end(); frame += binCount) {
            for (int bin = 0; bin < binCount; ++bin)
                power[bin] += frame[bin] * frame[bin];
            if (++done % columns.framesEach == 0) {
                std::ranges::transform(power, std::back_inserter(levels), levelOf);
                power = {};
            }
        }
    }
}

std::vector<float> Spectrogram::magnitudes(std::int64_t firstFrame, std::int64_t frameCount) {
    if (!m_reader)
        m_reader.emplace(m_file, settings.grid.rate, m_channel);
    const std::int64_t centre = firstFrame * settings.grid.hop;
    const std::int64_t from = std::max<std::int64_t>(0, centre - transform().reach());
    const std::int64_t to = centre + frameCount * settings.grid.hop + transform().reach();

    if (from < m_firstSample || from > m_firstSample + std::ssize(m_samples)) {
        m_reader->seek(from);
        m_samples.clear();
    } else {
        m_samples.erase(m_samples.begin(), m_samples.begin() + (from - m_firstSample));
    }
    m_firstSample = from;
    if (const auto kept = std::ssize(m_samples); kept < to - from) {
        m_samples.resize(to - from);
        m_samples.resize(kept + m_reader->read(std::span(m_samples).subspan(kept)));
    }
    if (m_samples.empty())
        return std::vector<float>(frameCount * binCount);
    return transform().magnitudes(m_samples, centre - from, frameCount);
}

} // namespace pitchlens
