#include "datasets/label_shift.h"

#include "dsp/vqt.h"
#include "music/pitch.h"

#include <algorithm>

namespace pitchlens {
namespace {

constexpr FrameGrid grid{16000, 320};
constexpr int binsPerSemitone = 3;
constexpr VqtSettings transform{
    .grid = grid, .binsPerOctave = 12 * binsPerSemitone, .binCount = 288, .alpha = 0.03, .gamma = 6};

constexpr double excerptSeconds = 30;
constexpr int longestLag = 50;       // frames
constexpr int shortestLag = 7;       // frames; good labels of singing and bowing come close to this
constexpr int widestStep = 12;       // semitones
constexpr int riseFrames = 4;        // on each side of an onset
constexpr int fewestNotes = 8;       // that are evidence enough
constexpr double clearRatio = 1.6;   // of a shifted fit to the best unshifted one
constexpr double clearDeviation = 4; // of a shifted fit above those that come by chance

/// How far each bin of an excerpt stands above its neighbours a semitone away.
class SpectralPeaks {
public:
    explicit SpectralPeaks(std::span<const float> samples) : m_frameCount(grid.frameCount(samples.size())) {
        static const Vqt vqt(transform);
        std::vector<float> levels = vqt.magnitudes(samples, 0, m_frameCount);
        for (float& level : levels)
            level = std::sqrt(level);
        m_sums.resize(levels.size() + transform.binCount);
        for (std::size_t row = 0; row < levels.size(); row += transform.binCount) {
            for (std::size_t at = row + binsPerSemitone; at < row + transform.binCount - binsPerSemitone;
                 ++at) {
                const float peak =
                    levels[at] - (levels[at - binsPerSemitone] + levels[at + binsPerSemitone]) / 2;
                m_sums[at + transform.binCount] = m_sums[at] + std::max(0.0F, peak);
            }
        }
    }

    /// Summed over the frames from `first` up to `end`.
    double at(double pitch, std::int64_t first, std::int64_t end) const {
        const int bin = static_cast<int>(std::floor((pitch - transform.lowestPitch) * binsPerSemitone + 0.5));
        if (bin < 0 || bin >= transform.binCount)
            return 0;
        const auto before = [&](std::int64_t frame) {
            return m_sums[std::clamp<std::int64_t>(frame, 0, m_frameCount) * transform.binCount + bin];
        };
        return before(end) - before(first);
    }

    std::int64_t frameCount() const { return m_frameCount; }

private:
    std::int64_t m_frameCount;
    std::vector<float> m_sums; ///< row n holds each bin's sum over the frames before n
};

/// A note in the excerpt's frames.
struct Mark {
    std::int64_t first = 0;
    std::int64_t end = 0;
    double pitch = 0;
};

/// What to add to the labels.
struct Move {
    int lag = 0;
    int step = 0;
};

constexpr double third = 19.02; // semitones from a fundamental to its third harmonic

/// How much the first harmonics of the notes rise where the notes start.
double onsetFit(const SpectralPeaks& peaks, std::span<const Mark> marks, Move move) {
    double fit = 0;
    for (const Mark& mark : marks) {
        const std::int64_t onset = mark.first + move.lag;
        for (const double harmonic : {0.0, 12.0, third}) {
            const double pitch = mark.pitch + move.step + harmonic;
            fit += peaks.at(pitch, onset, onset + riseFrames) - peaks.at(pitch, onset - riseFrames, onset);
        }
    }
    return fit;
}

/// Odd harmonics are there at the right octave and missing an octave lower; an octave higher, there are
/// peaks halfway between the harmonics.
double sustainFit(const SpectralPeaks& peaks, std::span<const Mark> marks, Move move) {
    double fit = 0;
    for (const Mark& mark : marks) {
        for (const double harmonic : {0.0, third}) {
            const double pitch = mark.pitch + move.step + harmonic;
            fit += peaks.at(pitch, mark.first + move.lag, mark.end + move.lag) -
                   peaks.at(pitch - 12, mark.first + move.lag, mark.end + move.lag);
        }
    }
    return fit;
}

/// Onsets fit nearly as well an octave away, so that choice is left to alignPitch().
Move alignOnsets(const SpectralPeaks& peaks, std::span<const Mark> marks) {
    Move best;
    double bestFit = 0;
    double unshiftedFit = 0;
    double squares = 0;
    for (int step = -widestStep; step <= widestStep; ++step) {
        for (int lag = -longestLag; lag <= longestLag; ++lag) {
            const double fit = onsetFit(peaks, marks, {lag, step});
            squares += fit * fit;
            if (step % 12 == 0 && std::abs(lag) < shortestLag)
                unshiftedFit = std::max(unshiftedFit, fit);
            if (fit > bestFit) {
                bestFit = fit;
                best = {lag, step % 12};
            }
        }
    }
    const double chance = std::sqrt(squares / ((2 * widestStep + 1) * (2 * longestLag + 1)));
    return bestFit > std::max(clearRatio * unshiftedFit, clearDeviation * chance) ? best : Move{};
}

/// Settles the pitch on whole notes: the step that the onsets suggest, or an octave from it.
int alignPitch(const SpectralPeaks& peaks, std::span<const Mark> marks, Move move) {
    int best = 0;
    const double unshiftedFit = sustainFit(peaks, marks, {.lag = move.lag});
    // Of two pitches that both fit badly, neither is right.
    double bar = std::max(clearRatio * unshiftedFit, -unshiftedFit / 4);
    for (const int change : {-12, 0, 12}) {
        if (const double fit = sustainFit(peaks, marks, {move.lag, move.step + change}); fit > bar) {
            bar = fit;
            best = move.step + change;
        }
    }
    return best;
}

} // namespace

LabelShift findLabelShift(const std::filesystem::path& audio, Channel channel, const Notes& notes) {
    constexpr std::size_t mostNotes = 1000;
    if (notes.size() < fewestNotes)
        return {};
    MonoReader reader(audio, grid.rate, channel);
    const auto start =
        std::max<std::int64_t>(0, std::llround(grid.frames(notes.front().onset)) - longestLag - riseFrames);
    if (start * grid.hop >= reader.length())
        return {};
    std::vector<float> samples(std::llround(excerptSeconds * grid.rate));
    reader.seek(start * grid.hop);
    samples.resize(reader.read(samples));
    const SpectralPeaks peaks(samples);

    std::vector<Mark> marks;
    for (const Note& note : notes) {
        const Mark mark{std::llround(grid.frames(note.onset)) - start,
                        std::llround(grid.frames(note.offset)) - start, note.pitch};
        if (mark.first >= peaks.frameCount() || marks.size() == mostNotes)
            break;
        marks.push_back(mark);
    }
    if (marks.size() < fewestNotes)
        return {};

    const Move move = alignOnsets(peaks, marks);
    return {.seconds = std::abs(move.lag) < shortestLag ? 0 : grid.seconds(-move.lag),
            .semitones = -alignPitch(peaks, marks, move)};
}

Notes steadyStretches(const F0Track& track) {
    constexpr double widestWobble = 0.7;     // semitones from the mean so far
    constexpr double shortestStretch = 0.05; // seconds
    Notes notes;
    int length = 0; // points in the last note, while it goes on
    for (const F0Point& point : track) {
        const double pitch = point.voiced ? pitchFromHz(point.frequency) : 0;
        if (length > 0) {
            notes.back().offset = point.time;
            if (std::abs(pitch - notes.back().pitch) > widestWobble)
                length = 0;
            else
                notes.back().pitch += (pitch - notes.back().pitch) / ++length;
        }
        if (length == 0 && point.voiced) {
            notes.push_back({point.time, point.time, pitch});
            length = 1;
        }
    }
    std::erase_if(notes, [](const Note& note) { return note.duration() < shortestStretch; });
    return notes;
}

} // namespace pitchlens
