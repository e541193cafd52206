#include "music/f0_decoder.h"

#include "music/pitch.h"

#include <algorithm>

namespace pitchlens {
namespace {

constexpr std::size_t blockFrames = 4096;
constexpr std::size_t contextFrames = 256; // on each side of a block; paths have long met by then

// Costs are in nats × seconds, so that they hold at any frame rate.
constexpr double costPerSemitone = 0.012;
constexpr double freeStep = 0.5; // semitones from frame to frame: vibrato and slides
constexpr double widestLeap = 6; // semitones beyond which a leap costs no more
constexpr double costOfVoicingChange = 0.015;
constexpr float leastProbability = 1e-3F;

/// Viterbi's path: for each frame, the state on the way with the least cost of staying and moving.
template <int stateCount>
std::vector<int> cheapestPath(std::size_t frames, const auto& costOf, const auto& costOfMove) {
    std::vector<std::array<std::uint8_t, stateCount>> cameFrom(frames);
    std::array<double, stateCount> totals{};
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const auto before = totals;
        for (int state = 0; state < stateCount; ++state) {
            auto ways = before;
            for (int from = 0; frame > 0 && from < stateCount; ++from)
                ways[from] += costOfMove(frame, from, state);
            const auto best = std::ranges::min_element(ways);
            cameFrom[frame][state] = best - ways.begin();
            totals[state] = *best + costOf(frame, state);
        }
    }
    std::vector<int> path(frames);
    int state = std::ranges::min_element(totals) - totals.begin();
    for (std::size_t frame = frames; frame-- > 0; state = cameFrom[frame][state])
        path[frame] = state;
    return path;
}

std::vector<int> smoothCandidates(std::span<const F0Frame> frames, double step) {
    const auto costOf = [&](std::size_t frame, int state) {
        const float probability = frames[frame].candidates[state].probability;
        return state > 0 && probability == 0 ? HUGE_VAL : -step * std::log(probability + leastProbability);
    };
    const auto costOfMove = [&](std::size_t frame, int from, int to) {
        const F0Frame& last = frames[frame - 1];
        const double leap = std::abs(frames[frame].candidates[to].pitch - last.candidates[from].pitch);
        return costPerSemitone * std::clamp(leap - freeStep, 0.0, widestLeap);
    };
    return cheapestPath<F0Frame::candidateCount>(frames.size(), costOf, costOfMove);
}

std::vector<int> smoothVoicing(std::span<const F0Frame> frames, double step, double threshold) {
    const auto logOdds = [](double value) {
        return std::log((value + leastProbability) / (1 - value + leastProbability));
    };
    const auto costOf = [&](std::size_t frame, int voiced) {
        return voiced ? step * (logOdds(threshold) - logOdds(frames[frame].confidence)) : 0;
    };
    return cheapestPath<2>(frames.size(), costOf, [](std::size_t, int from, int to) {
        return from == to ? 0 : costOfVoicingChange;
    });
}

} // namespace

std::array<PitchCandidate, F0Frame::candidateCount>
highestPeaks(std::span<const float> probabilities, int reach, const std::function<float(int)>& pitchOfClass) {
    const int last = static_cast<int>(probabilities.size()) - 1;
    std::vector<int> peaks;
    for (int index = 0; index <= last; ++index)
        if ((index == 0 || probabilities[index] > probabilities[index - 1]) &&
            (index == last || probabilities[index] >= probabilities[index + 1]))
            peaks.push_back(index);
    const int count = std::min<int>(peaks.size(), F0Frame::candidateCount);
    std::ranges::partial_sort(peaks, peaks.begin() + count, std::greater(),
                              [&](int index) { return probabilities[index]; });

    std::array<PitchCandidate, F0Frame::candidateCount> candidates;
    for (int rank = 0; rank < count; ++rank) {
        double mass = 0;
        double moment = 0;
        for (int index = std::max(0, peaks[rank] - reach); index <= std::min(last, peaks[rank] + reach);
             ++index) {
            mass += probabilities[index];
            moment += probabilities[index] * pitchOfClass(index);
        }
        if (mass > 0)
            candidates[rank] = {static_cast<float>(moment / mass), static_cast<float>(mass)};
    }
    return candidates;
}

F0Decoder::F0Decoder(FrameGrid grid, const F0Options& options, F0Sink sink)
    : m_grid(grid), m_options(options), m_sink(std::move(sink)) {}

void F0Decoder::append(std::span<const F0Frame> frames) {
    for (const F0Frame& frame : frames) {
        m_frames.push_back(frame);
        if (m_frames.size() < m_context + blockFrames + contextFrames)
            continue;
        decode(m_context + blockFrames);
        const std::size_t spent = m_frames.size() - 2 * contextFrames;
        m_frames.erase(m_frames.begin(), m_frames.begin() + spent);
        m_firstFrame += spent;
        m_context = contextFrames;
    }
}

void F0Decoder::finish() {
    decode(m_frames.size());
    m_context = m_frames.size();
}

void F0Decoder::decode(std::size_t end) {
    std::vector<int> chosen(m_frames.size());
    std::vector<int> voiced(m_frames.size());
    if (m_options.smooth) {
        chosen = smoothCandidates(m_frames, m_grid.seconds(1));
        voiced = smoothVoicing(m_frames, m_grid.seconds(1), m_options.voicing);
    }
    F0Track points;
    for (std::size_t index = m_context; index < end; ++index) {
        const auto& [candidates, confidence] = m_frames[index];
        points.push_back({m_grid.seconds(m_firstFrame + index), hzFromPitch(candidates[chosen[index]].pitch),
                          confidence,
                          m_options.smooth ? voiced[index] == 1 : confidence >= m_options.voicing});
    }
    m_sink(points);
}

F0Track decodeF0(FrameGrid grid, std::span<const F0Frame> frames, const F0Options& options) {
    F0Track track;
    track.reserve(frames.size());
    F0Decoder decoder(grid, options, appendingTo(track));
    decoder.append(frames);
    decoder.finish();
    return track;
}

} // namespace pitchlens
