#include "music/note_decoder.h"

#include <algorithm>
#include <tuple>

namespace pitchlens {
namespace {

using Cell = NoteDecoder::Cell;
using Onset = NoteDecoder::Onset;

constexpr int fullScale = 255;

int levelOf(double probability) {
    return std::clamp(static_cast<int>(std::lround(probability * fullScale)), 1, fullScale);
}

/// The median over the cells, in semitones from their key.
double centreOf(std::span<const Cell> cells) {
    std::vector<int> cents;
    for (const Cell& cell : cells)
        cents.push_back(cell.activation.cents);
    const auto middle = cents.begin() + cents.size() / 2;
    std::ranges::nth_element(cents, middle);
    return *middle / 100.0;
}

/// Semitones above `centre` for each frame from `start`; empty if there are none.
std::vector<float> bendOf(std::span<const Cell> cells, int start, double centre) {
    std::vector<float> bend;
    for (const Cell& cell : cells)
        bend.resize(cell.frame - start + 1, cell.activation.cents / 100.0 - centre);
    if (std::ranges::all_of(bend, [](float semitones) { return semitones == 0; }))
        return {};
    return bend;
}

/// A model that resolves cents marks a pitch between two keys on both. Keeps the surer of each such pair.
void dropTwins(Notes& notes) {
    constexpr double twinSeconds = 0.07;
    constexpr double twinSemitones = 0.6;
    for (auto note = notes.begin(); note != notes.end(); ++note)
        for (auto other = note + 1; other != notes.end() && other->onset - note->onset < twinSeconds; ++other)
            if (std::abs(other->pitch - note->pitch) < twinSemitones && note->confidence > 0 &&
                other->confidence > 0)
                (other->confidence > note->confidence ? note : other)->confidence = 0;
    std::erase_if(notes, [](const Note& note) { return note.confidence == 0; });
}

/// Shares out the sounding cells among notes. A cell that a note has taken is silent to later ones.
class NoteTracer {
public:
    NoteTracer(FrameGrid grid, const DecoderOptions& options,
               const std::array<std::vector<Cell>, keyCount>& cells)
        : m_grid(grid), m_options(options), m_cells(cells) {
        for (int key = 0; key < keyCount; ++key)
            m_taken[key].resize(cells[key].size());
        m_nextOnset.fill(std::numeric_limits<int>::max());
    }

    /// Onsets must come latest first, so that each note ends where the next one on its key begins.
    void traceFrom(const Onset& onset) {
        const int first = indexAt(onset.key, onset.frame);
        const int last = walk(onset.key, first, onset.frame, +1);
        if (last < first || !addNote(onset, first, last))
            return;
        m_nextOnset[onset.key] = onset.frame;
        take(onset.key, onset.frame, m_cells[onset.key][last].frame);
    }

    /// Makes notes of what sounds and is left, strongest first.
    void traceTheRest() {
        m_nextOnset.fill(std::numeric_limits<int>::max());
        std::array<std::vector<std::pair<int, int>>, fullScale + 1> seedsByLevel;
        for (int key = 0; key < keyCount; ++key)
            for (int index = 0; index < std::ssize(m_cells[key]); ++index)
                if (!m_taken[key][index])
                    seedsByLevel[m_cells[key][index].activation.sounding].emplace_back(key, index);

        for (int level = fullScale; level >= 0; --level)
            for (const auto& [key, index] : seedsByLevel[level])
                if (!m_taken[key][index])
                    traceAround(key, index);
    }

    Notes takeNotes() { return std::move(m_notes); }

private:
    int indexAt(int key, int frame) const {
        return std::ranges::lower_bound(m_cells[key], frame, {}, &Cell::frame) - m_cells[key].begin();
    }

    /// The last free cell reached from `index` and `frame` in `direction`; `index - direction` if none is.
    int walk(int key, int index, int frame, int direction) const {
        int reached = index - direction;
        for (; index >= 0 && index < std::ssize(m_cells[key]); index += direction) {
            const int next = m_cells[key][index].frame;
            if (std::abs(next - frame) > m_options.longestGap + 1 || next >= m_nextOnset[key])
                break;
            if (!m_taken[key][index]) {
                reached = index;
                frame = next;
            }
        }
        return reached;
    }

    void traceAround(int key, int seed) {
        const std::vector<Cell>& cells = m_cells[key];
        const int first = walk(key, seed, cells[seed].frame, -1);
        const int last = walk(key, seed, cells[seed].frame, +1);
        if (first < last) // the last cell is left out, as Basic Pitch does
            addNote({cells[first].frame, 0, cells[first].activation.onset, static_cast<std::uint8_t>(key)},
                    first, last - 1);
        const int margin = m_options.longestGap + 1;
        take(key, cells[first].frame - margin, cells[last].frame + margin);
    }

    void take(int key, int firstFrame, int lastFrame) {
        const int reach = m_options.isFine ? 0 : 1;
        for (int other = std::max(0, key - reach); other <= std::min(keyCount - 1, key + reach); ++other)
            std::fill(m_taken[other].begin() + indexAt(other, firstFrame),
                      m_taken[other].begin() + indexAt(other, lastFrame + 1), true);
    }

    /// Returns false for a note that is too short.
    bool addNote(const Onset& onset, int first, int last) {
        const auto cells = std::span(m_cells[onset.key]).subspan(first, last - first + 1);
        // A fine model's sound ends between its last sounding frame and the next.
        Note note{.onset =
                      m_grid.seconds(std::max(0.0, onset.frame + (m_options.isFine ? onset.shift : 0.0))),
                  .offset = m_grid.seconds(cells.back().frame + (m_options.isFine ? 0.5 : 1))};
        if (note.duration() <= m_options.thresholds.shortestNote)
            return false;

        double sounding = 0;
        double velocity = 0;
        double velocityWeight = 0;
        for (const Cell& cell : cells) {
            const double weight = 1 + cell.activation.onset; // the attack decides the velocity
            sounding += cell.activation.sounding;
            velocity += weight * cell.activation.velocity;
            velocityWeight += weight;
        }
        const double centre = m_options.isFine ? centreOf(cells) : 0;
        note.pitch = lowestKey + onset.key + centre;
        note.velocity = std::clamp(static_cast<int>(std::lround(velocity / velocityWeight)), 1, 127);
        note.confidence = (onset.strength + sounding / cells.size()) / (2 * fullScale);
        note.bend = bendOf(cells, onset.frame, centre);
        m_notes.push_back(std::move(note));
        return true;
    }

    FrameGrid m_grid;
    const DecoderOptions& m_options;
    const std::array<std::vector<Cell>, keyCount>& m_cells;
    std::array<std::vector<bool>, keyCount> m_taken;
    std::array<int, keyCount> m_nextOnset{};
    Notes m_notes;
};

} // namespace

NoteDecoder::NoteDecoder(FrameGrid grid, const DecoderOptions& options)
    : m_grid(grid),
      m_options(options),
      m_onsetLevel(levelOf(options.thresholds.onset)),
      m_soundingLevel(levelOf(options.thresholds.sounding)) {}

void NoteDecoder::append(std::span<const ActivationFrame> frames) {
    const int riseGain = static_cast<int>(m_options.riseAsOnset * 256);
    for (const ActivationFrame& frame : frames) {
        std::array<std::uint8_t, keyCount> levels{};
        for (int key = 0; key < keyCount; ++key) { // without branches, so that it vectorises
            const int rise =
                frame[key].sounding - std::max(m_recent[0][key].sounding, m_recent[1][key].sounding);
            levels[key] = std::clamp<int>(rise * riseGain / 256, frame[key].onset, fullScale);
        }
        for (int key = 0; key < keyCount; ++key) {
            if (frame[key].sounding >= m_soundingLevel)
                m_sounding[key].push_back({m_frameCount, frame[key]});
            if (std::max(levels[key], m_trackers[key].level) >= m_onsetLevel)
                trackOnset(key, levels[key]);
            else
                m_trackers[key].level = levels[key];
        }
        m_recent[m_frameCount++ % 2] = frame;
    }
}

void NoteDecoder::trackOnset(int key, std::uint8_t level) {
    PeakTracker& tracker = m_trackers[key];
    if (level == tracker.level)
        return;
    if (level < tracker.level && tracker.before < tracker.level) {
        // The top of a parabola through the peak and its two neighbours.
        const float lean = 0.5F * (level - tracker.before) / (2 * tracker.level - tracker.before - level);
        const int flatFrames = m_frameCount - 1 - tracker.since;
        m_onsets.push_back({tracker.since + flatFrames / 2, flatFrames == 0 ? lean : 0.5F * (flatFrames % 2),
                            tracker.level, static_cast<std::uint8_t>(key)});
    }
    tracker = {tracker.level, level, m_frameCount};
}

Notes NoteDecoder::notes() const {
    std::vector<Onset> onsets = m_onsets;
    std::ranges::sort(onsets, std::greater(),
                      [](const Onset& onset) { return std::tie(onset.frame, onset.key); });

    NoteTracer tracer(m_grid, m_options, m_sounding);
    for (const Onset& onset : onsets)
        tracer.traceFrom(onset);
    if (m_options.notesWithoutOnsets)
        tracer.traceTheRest();

    Notes notes = tracer.takeNotes();
    sortNotes(notes);
    if (m_options.isFine)
        dropTwins(notes);
    return notes;
}

} // namespace pitchlens
