#include "metrics/frame_scores.h"

#include "metrics/same_times.h"
#include "music/pitch.h"
#include "support/error.h"

#include <fmt/format.h>

#include <array>

namespace pitchlens {
namespace {

constexpr double tolerance = 0.5;     // semitones
constexpr double frameSeconds = 0.01; // for notes
constexpr std::size_t mostPitches = 500;

using Pitches = std::vector<double>;

void checkPolyphony(const Pitches& pitches) {
    if (pitches.size() > mostPitches)
        throw Error(fmt::format("more than {} notes sound at once", mostPitches));
}

/// Sums over frames, from which all the scores follow.
class Tally {
public:
    explicit Tally(Chroma chroma) : m_chroma(chroma) {}

    /// Counts `frames` frames that hold these pitches.
    void add(const Pitches& reference, const Pitches& estimate, double frames) {
        checkPolyphony(reference);
        checkPolyphony(estimate);
        m_references += frames * reference.size();
        m_estimates += frames * estimate.size();
        m_mostHits += frames * std::min(reference.size(), estimate.size());
        m_reference = reference;
        m_estimate = estimate;
        m_hits += frames * countHits();
        if (m_chroma == Chroma::Scored)
            m_chromaHits += frames * countChromaHits();
    }

    MultiPitchScores scores() const { return {scoresFor(m_hits), scoresFor(m_chromaHits)}; }

private:
    /// On a line, pairing from the bottom up gives a largest matching.
    int countHits() {
        std::ranges::sort(m_reference);
        std::ranges::sort(m_estimate);
        int hits = 0;
        auto next = m_reference.begin();
        for (const double pitch : m_estimate) {
            while (next != m_reference.end() && *next < pitch - tolerance)
                ++next;
            if (next != m_reference.end() && *next <= pitch + tolerance) {
                ++hits;
                ++next;
            }
        }
        return hits;
    }

    /// On a circle it does not.
    std::size_t countChromaHits() {
        for (Pitches* pitches : {&m_reference, &m_estimate})
            for (double& pitch : *pitches)
                pitch -= 12 * std::floor(pitch / 12);
        m_candidates.clear();
        for (int reference = 0; reference < std::ssize(m_reference); ++reference)
            for (int estimate = 0; estimate < std::ssize(m_estimate); ++estimate) {
                const double distance = std::abs(m_reference[reference] - m_estimate[estimate]);
                if (std::min(distance, 12 - distance) <= tolerance)
                    m_candidates.push_back({reference, estimate});
            }
        return largestMatching(m_candidates).size();
    }

    FrameScores scoresFor(double hits) const {
        FrameScores scores{PrecisionRecall::fromCounts(hits, m_references, m_estimates)};
        scores.accuracy = shareOf(hits, m_references + m_estimates - hits);
        scores.substitutionError = shareOf(m_mostHits - hits, m_references);
        scores.missError = shareOf(m_references - m_mostHits, m_references);
        scores.falseAlarmError = shareOf(m_estimates - m_mostHits, m_references);
        scores.totalError = scores.substitutionError + scores.missError + scores.falseAlarmError;
        return scores;
    }

    Chroma m_chroma;
    double m_references = 0;
    double m_estimates = 0;
    double m_mostHits = 0;
    double m_hits = 0;
    double m_chromaHits = 0;

    // The frame being counted; members only so that their memory is used again.
    Pitches m_reference;
    Pitches m_estimate;
    std::vector<Match> m_candidates;
};

/// The earlier frame on a tie, and silence outside the series.
const Pitches& pitchesNear(std::span<const PitchFrame> frames, double time) {
    static const Pitches silence;
    if (frames.empty() || time < frames.front().time || time > frames.back().time)
        return silence;
    auto nearest = std::ranges::lower_bound(frames, time, {}, &PitchFrame::time);
    if (nearest != frames.begin() && time <= (nearest[-1].time + nearest->time) / 2)
        --nearest;
    return nearest->pitches;
}

/// The first frame whose time, as the product frame × frameSeconds gives it, is not before `time`.
double firstFrameFrom(double time) {
    const double frame = std::max(0.0, std::round(time / frameSeconds));
    return frame * frameSeconds < time ? frame + 1 : frame;
}

/// A note starts or stops sounding.
struct Change {
    double frame;
    double pitch;
    int side; ///< 0 for the reference, 1 for the estimate
    bool starts;
};

void addChanges(const Notes& notes, int side, double frameCount, std::vector<Change>& changes) {
    for (const Note& note : notes) {
        const double first = firstFrameFrom(note.onset);
        const double end = std::min(firstFrameFrom(note.offset), frameCount);
        if (first >= end)
            continue;
        const double pitch = pitchFromHz(std::clamp(hzFromPitch(note.pitch), 20.0, 5000.0));
        changes.push_back({first, pitch, side, true});
        changes.push_back({end, pitch, side, false});
    }
}

} // namespace

MultiPitchScores scoreMultiPitch(std::span<const PitchFrame> reference,
                                 std::span<const PitchFrame> estimate) {
    const bool aligned = haveSameTimes(reference, estimate);
    Tally tally(Chroma::Scored);
    for (std::size_t index = 0; index < reference.size(); ++index)
        tally.add(reference[index].pitches,
                  aligned ? estimate[index].pitches : pitchesNear(estimate, reference[index].time), 1);
    return tally.scores();
}

MultiPitchScores scoreFrames(const Notes& reference, const Notes& estimate, Chroma chroma) {
    if (reference.empty())
        return {};
    const double frameCount =
        std::ceil(std::ranges::max_element(reference, {}, &Note::offset)->offset / frameSeconds);
    std::vector<Change> changes;
    addChanges(reference, 0, frameCount, changes);
    addChanges(estimate, 1, frameCount, changes);
    std::ranges::sort(changes, {},
                      [](const Change& change) { return std::pair(change.frame, change.starts); });

    Tally tally(chroma);
    std::array<Pitches, 2> sounding;
    double frame = 0;
    for (const Change& change : changes) {
        if (change.frame > frame)
            tally.add(sounding[0], sounding[1], change.frame - frame);
        frame = change.frame;
        Pitches& pitches = sounding[change.side];
        if (change.starts)
            pitches.push_back(change.pitch);
        else
            pitches.erase(std::ranges::find(pitches, change.pitch));
    }
    return tally.scores();
}

} // namespace pitchlens
