#include "audio/mono_reader.h"

#include "audio/channel_mix.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>
#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int mostChannels = 1024;
constexpr double blockSeconds = 0.1;
constexpr int largestBlock = 1 << 20; // samples of all channels

/// Reading resumes this many seconds before a seek's target, for the filters to settle.
constexpr double settlingTime = 0.4;

/// A first-order high-pass filter that starts from the first block's offset, and so without a thump.
class DcBlocker {
public:
    explicit DcBlocker(int rate) : m_step(2 * std::numbers::pi * cutoffHz / rate) {}

    void reset() { m_offset.reset(); }

    void apply(std::span<float> samples) {
        double offset = m_offset ? *m_offset : taperedMean(samples);
        const double keep = 1 - m_step;
        // In pairs, as the time goes into waiting for the last offset.
        std::size_t index = 0;
        for (; index + 1 < samples.size(); index += 2) {
            const double first = samples[index], second = samples[index + 1];
            samples[index] = first - offset;
            samples[index + 1] = second - (offset * keep + first * m_step);
            offset = offset * (keep * keep) + (first * keep + second) * m_step;
        }
        if (index < samples.size()) {
            samples[index] -= offset;
            offset += samples[index] * m_step;
        }
        for (float& sample : samples) // keeps silence exact, and free of denormal numbers, which are slow
            sample = std::abs(sample) < inaudible ? 0 : sample;
        m_offset = std::abs(offset) < inaudible ? 0 : offset;
    }

private:
    static constexpr double cutoffHz = 3;
    static constexpr float inaudible = 1e-12F;

    /// The taper keeps the cut-off cycles of a low note out of the mean.
    static double taperedMean(std::span<const float> samples) {
        double sum = 0, weights = 0;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const double parabola = (index + 1.0) * (samples.size() - index);
            sum += parabola * parabola * samples[index];
            weights += parabola * parabola;
        }
        return sum / weights;
    }

    double m_step;
    std::optional<double> m_offset;
};

using Resampler = std::unique_ptr<soxr, void (*)(soxr_t)>;

/// Linear phase, 20 bits, flat to 91 % of the lower half rate. Null if the rates agree.
Resampler makeResampler(int fromRate, int toRate) {
    if (fromRate == toRate)
        return {nullptr, soxr_delete};
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    const soxr_runtime_spec_t oneThread = soxr_runtime_spec(1);
    soxr_error_t error = nullptr;
    Resampler resampler(soxr_create(fromRate, toRate, 1, &error, nullptr, &quality, &oneThread), soxr_delete);
    if (error)
        throw Error(fmt::format("cannot resample from {} to {} Hz: {}", fromRate, toRate, error));
    return resampler;
}

ChannelMix mixFor(const fs::path& path, AudioReader& reader, Channel channel) {
    if (!channel)
        return ChannelMix(reader);
    const int channels = reader.info().channels;
    if (*channel < 0 || *channel >= channels)
        throw Error(path,
                    fmt::format("has no channel {}, only {}", *channel + 1, counted(channels, "channel")));
    return {channels, *channel};
}

} // namespace

Channel parseChannel(std::string_view text) {
    const std::string name = lowerCase(trimmed(text));
    if (name == "mix")
        return std::nullopt;
    if (name == "left" || name == "right")
        return name == "left" ? 0 : 1;
    const double number = parseNumber(name).value_or(0);
    if (number < 1 || number > mostChannels || number != std::floor(number))
        throw Error(fmt::format("'{}' is not a channel: give mix, left, right or a number from 1", text));
    return static_cast<int>(number) - 1;
}

struct MonoReader::State {
    State(const fs::path& path, int rate, Channel channel, DcOffset dcOffset)
        : reader(openAudio(path)),
          fileRate(reader->info().rate),
          rate(rate),
          mix(mixFor(path, *reader, channel)),
          dcOffset(dcOffset),
          dcBlocker(fileRate),
          resampler(makeResampler(fileRate, rate)) {}

    std::int64_t length() const { return (reader->info().length * rate + fileRate - 1) / fileRate; }

    /// Past the file's end the block is silence, which pushes the last samples out of the resampler.
    void loadBlock() {
        const int channels = reader->info().channels;
        block.resize(std::min<int>(blockSeconds * fileRate, largestBlock / channels));
        interleaved.resize(block.size() * channels);
        const std::size_t count = reader->read(interleaved);
        fileEnded = count < block.size();
        if (count > 0) {
            const auto samples = std::span(interleaved).first(count * channels);
            if (mix.reconsider(samples))
                dcBlocker.reset();
            mix.apply(samples, std::span(block).first(count));
            if (dcOffset == DcOffset::Removed)
                dcBlocker.apply(std::span(block).first(count));
        }
        std::fill(block.begin() + count, block.end(), 0.0F);
        unread = block;
    }

    /// Fills some of `samples`, perhaps none, from the current block.
    std::size_t convert(std::span<float> samples) {
        std::size_t used = std::min(unread.size(), samples.size());
        std::size_t made = used;
        if (resampler)
            soxr_process(resampler.get(), unread.data(), unread.size(), &used, samples.data(), samples.size(),
                         &made);
        else
            std::ranges::copy(unread.first(used), samples.begin());
        unread = unread.subspan(used);
        return made;
    }

    /// Starts afresh at or before `target`, where a sample of the file falls on one of the output.
    void restartBefore(std::int64_t target) {
        const int common = std::gcd(fileRate, rate);
        const std::int64_t periods = std::max<std::int64_t>(target, 0) / (rate / common);
        reader->seek(periods * (fileRate / common));
        position = periods * (rate / common);
        unread = {};
        fileEnded = false;
        dcBlocker.reset();
        resampler = makeResampler(fileRate, rate);
    }

    std::unique_ptr<AudioReader> reader;
    int fileRate;
    int rate;
    ChannelMix mix;
    DcOffset dcOffset;
    DcBlocker dcBlocker;
    Resampler resampler;
    std::vector<float> interleaved;
    std::vector<float> block;      ///< mono, at the file's rate
    std::span<const float> unread; ///< the rest of the block
    std::int64_t position = 0;     ///< of the next output sample
    bool fileEnded = false;
};

MonoReader::MonoReader(const fs::path& path, int rate, Channel channel, DcOffset dcOffset)
    : m_state(std::make_unique<State>(path, rate, channel, dcOffset)) {}

MonoReader::~MonoReader() = default;

AudioInfo MonoReader::info() const {
    return m_state->reader->info();
}

std::int64_t MonoReader::length() const {
    return m_state->length();
}

std::size_t MonoReader::read(std::span<float> samples) {
    State& state = *m_state;
    std::size_t done = 0;
    while (done < samples.size()) {
        if (state.unread.empty())
            state.loadBlock();
        std::int64_t wanted = samples.size() - done;
        if (state.fileEnded)
            wanted = std::min(wanted, length() - state.position);
        if (wanted <= 0)
            break;
        const std::size_t count = state.convert(samples.subspan(done, wanted));
        done += count;
        state.position += count;
    }
    return done;
}

void MonoReader::seek(std::int64_t position) {
    State& state = *m_state;
    const std::int64_t settling = std::llround(settlingTime * state.rate);
    if (position < state.position || position > state.position + 2 * settling)
        state.restartBefore(position - settling);
    std::vector<float> skipped(std::max<std::int64_t>(position - state.position, 0));
    read(skipped);
}

std::optional<std::string> MonoReader::warning() const {
    return m_state->reader->warning();
}

std::vector<float> readMono(const fs::path& path, int rate, Channel channel) {
    MonoReader reader(path, rate, channel);
    std::vector<float> samples;
    std::vector<float> block(1 << 16);
    while (const std::size_t count = reader.read(block))
        samples.insert(samples.end(), block.begin(), block.begin() + count);
    return samples;
}

} // namespace pitchlens
