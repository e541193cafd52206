#include "audio/channel_mix.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pitchlens {
namespace {

constexpr int excerptCount = 8;
constexpr int excerptLength = 2048;

constexpr double silentPower = 1e-4;        // relative to the loudest channel
constexpr double opposedCorrelation = -0.5; // where turning a channel round gains 5 dB
constexpr double farLouder = 100;           // in power

/// The covariance of two channels, from every seventh sample.
double covariance(std::span<const float> samples, std::size_t channels, int first, int second) {
    double firstSum = 0, secondSum = 0, productSum = 0, count = 0;
    for (std::size_t index = 0; index < samples.size(); index += 7 * channels, ++count) {
        const double a = samples[index + first];
        const double b = samples[index + second];
        firstSum += a;
        secondSum += b;
        productSum += a * b;
    }
    return count > 0 ? (productSum - firstSum * secondSum / count) / count : 0;
}

} // namespace

ChannelMix::ChannelMix(int channels, int chosen) : m_weights(channels) {
    m_weights[chosen] = 1;
}

ChannelMix::ChannelMix(AudioReader& reader) {
    const AudioInfo info = reader.info();
    m_weights.assign(info.channels, 1.0F / info.channels);
    if (info.channels == 1)
        return;
    std::vector<float> excerpts(excerptCount * excerptLength * info.channels);
    std::size_t filled = 0;
    for (int excerpt = 0; excerpt < excerptCount; ++excerpt) {
        reader.seek(info.length * (2 * excerpt + 1) / (2 * excerptCount));
        filled +=
            info.channels * reader.read(std::span(excerpts).subspan(filled, excerptLength * info.channels));
    }
    reader.seek(0);
    m_heardPower = 0;
    reconsider(std::span(excerpts).first(filled));
}

bool ChannelMix::reconsider(std::span<const float> samples) {
    if (!m_heardPower)
        return false;
    const int channels = std::ssize(m_weights);
    std::vector<double> powers(channels);
    for (int channel = 0; channel < channels; ++channel)
        powers[channel] = covariance(samples, channels, channel, channel);
    const int loudest = std::ranges::max_element(powers) - powers.begin();
    if (powers[loudest] <= farLouder * *m_heardPower)
        return false;
    m_heardPower = powers[loudest];

    // A silent channel stays in the mix, as it may sound elsewhere, but does not lower the level.
    const auto sounds = [&](double power) { return power > silentPower * powers[loudest]; };
    const float gain = 1.0F / std::ranges::count_if(powers, sounds);
    const auto opposed = [&](int channel) {
        return sounds(powers[channel]) &&
               covariance(samples, channels, channel, loudest) <
                   opposedCorrelation * std::sqrt(powers[channel] * powers[loudest]);
    };
    std::vector<float> weights(channels);
    const bool firstOpposed = opposed(0); // the first channel keeps its sign, whichever is loudest
    for (int channel = 0; channel < channels; ++channel)
        weights[channel] = opposed(channel) == firstOpposed ? gain : -gain;
    return std::exchange(m_weights, weights) != weights;
}

void ChannelMix::apply(std::span<const float> samples, std::span<float> mono) const {
    const std::size_t channels = m_weights.size();
    if (channels == 2) { // a known stride vectorises
        const float left = m_weights[0], right = m_weights[1];
        for (std::size_t index = 0; index < mono.size(); ++index)
            mono[index] = left * samples[2 * index] + right * samples[2 * index + 1];
        return;
    }
    std::ranges::fill(mono, 0.0F);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const float weight = m_weights[channel];
        for (std::size_t index = 0; index < mono.size(); ++index)
            mono[index] += weight * samples[index * channels + channel];
    }
}

} // namespace pitchlens
