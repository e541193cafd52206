#pragma once

#include "fixtures.h"

#include "metrics/frame_scores.h"
#include "metrics/melody_scores.h"
#include "metrics/note_scores.h"
#include "music/pitch.h"
#include "support/error.h"
#include "support/files.h"
#include "support/random.h"

#include <nlohmann/json.hpp>

// Cases that both we and mir_eval score, for the tests and the benchmark.

namespace pitchlens::test {

struct ScoreCase {
    nlohmann::json forPeer;
    std::function<std::vector<double>()> ourScores; ///< in the order of tests/peers/mir_eval_scores.py
};

/// For each case, an object with mir_eval's "scores" and the "seconds" that they took.
inline nlohmann::json scoreWithPeer(const std::vector<ScoreCase>& cases) {
    nlohmann::json all;
    for (const ScoreCase& one : cases)
        all.push_back(one.forPeer);
    const Scratch scratch;
    writeFile(scratch / "cases.json", all.dump());
    const Outcome outcome = runPeer("mir_eval_scores.py", {scratch / "cases.json"});
    if (outcome.status != 0)
        throw Error(outcome.errors.toStdString());
    return nlohmann::json::parse(outcome.output.toStdString());
}

inline std::vector<double> peerRow(const Note& note) {
    return {note.onset, note.offset, note.pitch, static_cast<double>(note.velocity)};
}

inline std::vector<double> peerRow(const PitchFrame& frame) {
    std::vector<double> row = frame.pitches;
    row.insert(row.begin(), frame.time);
    return row;
}

inline std::vector<double> peerRow(const F0Point& point) {
    return {point.time, point.voiced ? point.frequency : -point.frequency};
}

template <typename Series>
nlohmann::json peerCase(const char* kind, const Series& reference, const Series& estimate) {
    const auto rows = [](const Series& series) {
        auto all = nlohmann::json::array();
        for (const auto& item : series)
            all.push_back(peerRow(item));
        return all;
    };
    return {{"kind", kind}, {"reference", rows(reference)}, {"estimate", rows(estimate)}};
}

inline std::vector<double> inPeerOrder(const MultiPitchScores& both) {
    std::vector<double> values;
    for (const FrameScores& scores : {both.pitch, both.chroma})
        values.insert(values.end(),
                      {scores.precision, scores.recall, scores.accuracy, scores.substitutionError,
                       scores.missError, scores.falseAlarmError, scores.totalError});
    return values;
}

inline std::vector<double> inPeerOrder(const MelodyScores& scores) {
    return {scores.voicingRecall, scores.voicingFalseAlarm, scores.rawPitchAccuracy, scores.rawChromaAccuracy,
            scores.overallAccuracy};
}

inline ScoreCase notesCase(const Notes& reference, const Notes& estimate) {
    const auto score = [=] {
        std::vector<double> values;
        for (const bool offset : {false, true})
            for (const bool velocity : {false, true}) {
                const NoteScores scores = scoreNotes(reference, estimate, {offset, velocity});
                values.insert(values.end(), {scores.precision, scores.recall, scores.f1, scores.overlap});
            }
        return values;
    };
    return {peerCase("notes", reference, estimate), score};
}

inline ScoreCase framesCase(const Notes& reference, const Notes& estimate) {
    return {peerCase("frames", reference, estimate),
            [=] { return inPeerOrder(scoreFrames(reference, estimate)); }};
}

inline ScoreCase multiPitchCase(const std::vector<PitchFrame>& reference,
                                const std::vector<PitchFrame>& estimate) {
    return {peerCase("multi_pitch", reference, estimate),
            [=] { return inPeerOrder(scoreMultiPitch(reference, estimate)); }};
}

inline ScoreCase melodyCase(const F0Track& reference, const F0Track& estimate) {
    return {peerCase("melody", reference, estimate),
            [=] { return inPeerOrder(scoreMelody(reference, estimate)); }};
}

/// Unsorted notes within `semitones` of A4. Times are whole hundredths, so that many lie exactly on a frame
/// or at a tolerance.
inline Notes randomNotes(Random& random, int count, double seconds, int semitones) {
    Notes notes(count);
    for (Note& note : notes) {
        const auto start = random.integer(0, 100 * seconds);
        note = {.onset = start / 100.0,
                .offset = (start + random.integer(1, 80)) / 100.0,
                .pitch = 69 + random.integer(-semitones, semitones) + random.normal(0, 0.2),
                .velocity = static_cast<int>(random.integer(20, 127))};
    }
    return notes;
}

/// The notes as a poor model might hear them: missed, doubled, late, out of tune or an octave off.
inline Notes misheard(const Notes& notes, Random& random) {
    Notes heard;
    for (const Note& note : notes)
        for (auto copies = random.chance(0.7) ? 1 : random.integer(0, 3); copies > 0; --copies) {
            Note& copy = heard.emplace_back(note);
            copy.onset = std::max(0.0, note.onset + random.integer(-7, 7) / 100.0);
            copy.offset = std::max(copy.onset + 0.01, note.offset + random.integer(-12, 12) / 100.0);
            copy.pitch += random.normal(0, 0.25) + (random.chance(0.1) ? 12 : 0);
            copy.velocity = std::max(1.0, note.velocity / 2.0 + random.normal(20, 4));
        }
    return heard;
}

/// Frames of up to eight pitches that crowd around the seam of the chroma circle.
inline std::vector<PitchFrame> randomFrames(Random& random, int count, double start, double hop) {
    std::vector<PitchFrame> frames;
    for (int index = 0; index < count; ++index) {
        PitchFrame& frame = frames.emplace_back(PitchFrame{.time = start + index * hop});
        for (auto pitches = random.integer(0, 8); pitches > 0; --pitches)
            frame.pitches.push_back(12 * random.integer(4, 6) + random.normal(0, 1));
    }
    return frames;
}

/// A vibrato with noise, octave jumps, unvoiced guesses and silence.
inline F0Track randomMelody(Random& random, int count, double start, double hop) {
    F0Track track;
    for (int index = 0; index < count; ++index) {
        const double time = start + index * hop;
        const double pitch = 60 + std::sin(30 * time) + random.normal(0, 0.3) + (random.chance(0.1) ? 12 : 0);
        const bool pitched = random.chance(0.85);
        track.push_back({.time = time,
                         .frequency = pitched ? hzFromPitch(pitch) : 0,
                         .voiced = pitched && random.chance(0.8)});
    }
    return track;
}

} // namespace pitchlens::test
