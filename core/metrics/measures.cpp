#include "metrics/measures.h"

#include "metrics/frame_scores.h"
#include "metrics/melody_scores.h"
#include "metrics/note_scores.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace pitchlens {
namespace {

constexpr Measure allMeasures[] = {
    {"note_precision", "Note precision", "share of estimated notes that are right, as for note_f1"},
    {"note_recall", "Note recall", "share of reference notes that are found, as for note_f1"},
    {"note_f1", "Note F1", "notes matched one to one, onset within 50 ms and pitch within 50 cents", true},
    {"note_overlap", "Note overlap", "mean of shared time over joint time, for the notes of note_f1"},
    {"note_offset_precision", "Offset precision", "as note_precision, for note_offset_f1"},
    {"note_offset_recall", "Offset recall", "as note_recall, for note_offset_f1"},
    {"note_offset_f1", "Offset F1",
     "as note_f1, and offset within 50 ms or 20 % of the reference's duration, whichever is more", true},
    {"note_velocity_f1", "Velocity F1",
     "as note_f1, and velocity after a linear fit within 10 % of the reference's range"},
    {"note_offset_velocity_f1", "Offset and velocity F1", "as note_offset_f1 and note_velocity_f1 together"},
    {"frame_precision", "Frame precision", "share of estimated pitches that are right, as for frame_f1"},
    {"frame_recall", "Frame recall", "share of reference pitches that are found, as for frame_f1"},
    {"frame_f1", "Frame F1",
     "pitches matched one to one within 50 cents, every 10 ms up to the reference's last offset", true},
    {"frame_accuracy", "Frame accuracy", "right pitches over right, missed and false ones, as for frame_f1"},
    {"frame_chroma_f1", "Chroma F1", "as frame_f1, with mistakes of whole octaves forgiven"},
    {"frame_substitutions", "Substitutions", "wrong pitches in place of right ones, over reference pitches"},
    {"frame_misses", "Misses", "pitches too few in a frame, over reference pitches"},
    {"frame_false_alarms", "False alarms", "pitches too many in a frame, over reference pitches"},
    {"raw_pitch_accuracy", "Raw pitch",
     "share of the reference's voiced frames whose estimate is less than 50 cents away", true},
    {"raw_chroma_accuracy", "Raw chroma", "as raw_pitch_accuracy, with mistakes of whole octaves forgiven"},
    {"voicing_recall", "Voicing recall", "share of the reference's voiced frames that are called voiced"},
    {"voicing_false_alarms", "False voicing",
     "share of the reference's unvoiced frames that are called voiced"},
    {"overall_accuracy", "Overall", "share of all frames with the right voicing and, if voiced, pitch", true},
};

void addPrecisionRecall(Scores& scores, const std::string& prefix, const PrecisionRecall& values) {
    scores[prefix + "_precision"] = values.precision;
    scores[prefix + "_recall"] = values.recall;
    scores[prefix + "_f1"] = values.f1;
}

} // namespace

std::span<const Measure> measures() {
    return allMeasures;
}

const Measure& measureNamed(std::string_view key) {
    std::string keys;
    for (const Measure& measure : allMeasures) {
        if (measure.key == key)
            return measure;
        keys += fmt::format(" {}", measure.key);
    }
    throw Error(fmt::format("there is no score '{}'; there are{}", key, keys));
}

Scores measureNotes(const Notes& reference, const Notes& estimate) {
    const NoteScores onsets = scoreNotes(reference, estimate);
    const auto [frames, chroma] = scoreFrames(reference, estimate);
    Scores scores = {{"note_overlap", onsets.overlap},   {"frame_accuracy", frames.accuracy},
                     {"frame_chroma_f1", chroma.f1},     {"frame_substitutions", frames.substitutionError},
                     {"frame_misses", frames.missError}, {"frame_false_alarms", frames.falseAlarmError}};
    addPrecisionRecall(scores, "note", onsets);
    addPrecisionRecall(scores, "note_offset", scoreNotes(reference, estimate, {.offset = true}));
    addPrecisionRecall(scores, "frame", frames);
    if (std::ranges::any_of(reference, [](const Note& note) { return note.velocity > 0; })) {
        scores["note_velocity_f1"] = scoreNotes(reference, estimate, {.velocity = true}).f1;
        scores["note_offset_velocity_f1"] =
            scoreNotes(reference, estimate, {.offset = true, .velocity = true}).f1;
    }
    return scores;
}

Scores measureF0(const F0Track& reference, const F0Track& estimate) {
    const MelodyScores melody =
        estimate.empty() ? MelodyScores{.voicingFalseAlarm = 1} : scoreMelody(reference, estimate);
    return {{"raw_pitch_accuracy", melody.rawPitchAccuracy},
            {"raw_chroma_accuracy", melody.rawChromaAccuracy},
            {"voicing_recall", melody.voicingRecall},
            {"voicing_false_alarms", melody.voicingFalseAlarm},
            {"overall_accuracy", melody.overallAccuracy}};
}

} // namespace pitchlens
