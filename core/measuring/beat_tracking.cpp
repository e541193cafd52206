#include "measuring/beat_tracking.h"

#include "dsp/fft.h"
#include "music/activations.h"

#include <numbers>
#include <numeric>
#include <utility>

namespace pitchlens {
namespace {

constexpr FrameGrid grid{16000, 160};
constexpr int window = 512;
constexpr Range periods{25, 150}; // frames: 240 to 40 beats a minute
constexpr double likeliestPeriod = 55;
constexpr double widestDrift = 1.4;
constexpr double steadiness = 60; // the cost of a change of period, by its squared logarithm
constexpr double homing = 6;      // likewise, of the distance from the usual period

/// The first bin of each band, and the end of the last: each is a bin or a sixth of an octave wide.
std::vector<int> bandEdges() {
    std::vector<int> edges{1};
    while (edges.back() < window / 2)
        edges.push_back(std::min(window / 2, std::max(edges.back() + 1, edges.back() * 9 / 8)));
    return edges;
}

/// For each frame, how much the bands have grown over the two before, each in the fourth root of its power.
/// That does not depend on the recording's level, as a logarithm with a floor would.
std::vector<float> onsetStrength(MonoReader& audio, std::int64_t frames, const Job& job) {
    const RealFft fft(window);
    const std::vector<int> edges = bandEdges();
    std::vector<float> samples(window), taper(window), strength;
    for (int index = 0; index < window; ++index)
        taper[index] = std::pow(std::sin(std::numbers::pi * index / window), 2);
    FftBuffer<float> tapered(window);
    FftBuffer<std::complex<float>> spectrum(window / 2 + 1);
    std::array recent{std::vector<float>(edges.size()), std::vector<float>(edges.size())};
    audio.read(std::span(samples).last(window / 2));
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        if (frame % 4096 == 0)
            job.progress(static_cast<double>(frame) / frames);
        std::ranges::transform(samples, taper, tapered.begin(), std::multiplies());
        fft(tapered.data(), spectrum.data());
        float growth = 0;
        for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
            float power = 0;
            for (int bin = edges[band]; bin < edges[band + 1]; ++bin)
                power += std::norm(spectrum[bin]);
            const float level = std::sqrt(std::sqrt(power));
            growth += std::max(0.0F, level - std::exchange(recent[frame % 2][band], level));
        }
        strength.push_back(growth);
        std::shift_left(samples.begin(), samples.end(), grid.hop);
        if (audio.read(std::span(samples).last(grid.hop)) < grid.hop)
            break;
    }
    return strength;
}

std::vector<float> movingMean(const std::vector<float>& values, std::int64_t reach) {
    std::vector<double> sums(values.size() + 1);
    std::inclusive_scan(values.begin(), values.end(), sums.begin() + 1, std::plus(), 0.0);
    std::vector<float> means(values.size());
    for (std::int64_t index = 0; index < std::ssize(values); ++index) {
        const auto from = std::max<std::int64_t>(0, index - reach),
                   to = std::min(std::ssize(values), index + reach + 1);
        means[index] = (sums[to] - sums[from]) / (to - from);
    }
    return means;
}

/// Without its local mean, and in units of its local spread, so that quiet passages count too.
std::vector<float> standardised(std::vector<float> strength) {
    std::ranges::transform(strength, movingMean(strength, 50), strength.begin(), std::minus());
    std::vector<float> squares(strength.size());
    std::ranges::transform(strength, strength, squares.begin(), std::multiplies());
    const double floor = 0.1 * std::reduce(squares.begin(), squares.end(), 0.0) / squares.size() + 1e-20;
    std::ranges::transform(
        strength, movingMean(squares, 300), strength.begin(),
        [floor](float value, float variance) { return value / std::sqrt(variance + floor); });
    return strength;
}

/// In frames: that at which, and at whose double, the strength repeats best, with a leaning to moderate
/// tempos.
double usualPeriod(const std::vector<float>& strength) {
    const std::vector<float> smooth = movingMean(strength, 1);
    const auto likeness = [&](std::int64_t lag) {
        return lag < std::ssize(smooth)
                   ? std::transform_reduce(smooth.begin() + lag, smooth.end(), smooth.begin(), 0.0)
                   : 0;
    };
    std::pair best{-HUGE_VAL, likeliestPeriod};
    for (int period = periods.from; period <= periods.to; ++period) {
        const double leaning = std::exp(-0.5 * std::pow(std::log2(period / likeliestPeriod) / 0.7, 2));
        best = std::max(best, {leaning * (likeness(period) + likeness(2L * period) / 2), period});
    }
    return best.second;
}

/// The frames with the most strength, less the costs of their periods. A state is a beat and the period
/// before it.
std::vector<std::int64_t> bestPath(const std::vector<float>& strength, double usual, const Job& job) {
    const int shortest = usual / widestDrift, longest = usual * widestDrift, count = longest - shortest + 1;
    const int reach = std::max(2, count / 5);
    std::vector<float> costs;
    for (int period = shortest; period <= longest; ++period)
        for (int before = shortest; before <= longest; ++before)
            costs.push_back(steadiness * std::pow(std::log(1.0 * period / before), 2) +
                            homing * std::pow(std::log(period / usual), 2));

    const std::int64_t frames = std::ssize(strength);
    std::vector<float> scores(static_cast<std::size_t>(longest + 1) * count); // a ring of the latest frames
    const auto scoresAt = [&](std::int64_t frame) { return &scores[frame % (longest + 1) * count]; };
    std::vector<std::int8_t> steps(frames * count);
    std::tuple<float, std::int64_t, int> end{-HUGE_VALF, 0, 0};
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        if (frame % 4096 == 0)
            job.progress(static_cast<double>(frame) / frames);
        for (int state = 0; state < count; ++state) {
            const int period = shortest + state;
            float best = frame < period ? 0 : -HUGE_VALF;
            const float* earlier = scoresAt(std::max<std::int64_t>(0, frame - period));
            for (int before = std::max(0, state - reach);
                 frame >= period && before < std::min(count, state + reach + 1); ++before)
                if (const float score = earlier[before] - costs[state * count + before]; score > best) {
                    best = score;
                    steps[frame * count + state] = static_cast<std::int8_t>(before - state);
                }
            scoresAt(frame)[state] =
                best + strength[frame] * period / usual; // so that more beats gain nothing
            if (frame + period >= frames)
                end = std::max(end, {scoresAt(frame)[state], frame, state});
        }
    }
    std::vector<std::int64_t> path;
    for (auto [score, frame, state] = end; frame >= 0;) {
        path.push_back(frame);
        frame -= shortest + std::exchange(state, state + steps[frame * count + state]);
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace

std::vector<double> estimateBeats(const std::filesystem::path& audio, Channel channel, Range passage,
                                  std::optional<double> tempo, const Job& job) {
    constexpr float faintest = 0.5; // of a beat at either end
    MonoReader reader(audio, grid.rate, channel);
    reader.seek(std::llround(passage.from * grid.rate));
    const std::vector<float> strength =
        standardised(onsetStrength(reader, grid.frames(passage.length()), job.step(0, 2)));
    if (strength.empty())
        return {};
    const double period = tempo ? grid.frames(60 / *tempo) : usualPeriod(strength);
    const std::vector<std::int64_t> path = bestPath(strength, period, job.step(1, 2));
    const auto sounds = [&](std::int64_t frame) { return strength[frame] > faintest; };
    std::vector<double> beats;
    const auto end = std::find_if(path.rbegin(), path.rend(), sounds).base();
    for (auto frame = std::ranges::find_if(path, sounds); frame < end; ++frame)
        beats.push_back(passage.from + grid.seconds(*frame));
    return beats;
}

} // namespace pitchlens
