#include "formats/note_files.h"

#include "formats/jams.h"
#include "music/pitch.h"
#include "music/tuning.h"
#include "support/csv.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens {
namespace {

/// Sonic Visualiser finds these columns by their names. It takes a second column of values for a third axis.
std::string sonicVisualiserTable(const Notes& notes, double tuning) {
    std::string text = "time,value (Hz),duration,label\n";
    for (const Note& note : notes)
        text += fmt::format("{:.6f},{:.4f},{:.6f},{}\n", note.onset, hzFromPitch(note.pitch), note.duration(),
                            note.label.empty() ? keyName(keyOf(note, tuning)) : csvText(note.label));
    return text;
}

/// The second line of each label is its range of frequencies, which Audacity selects in a spectrogram.
std::string audacityLabels(const Notes& notes, double tuning) {
    std::string text;
    for (const Note& note : notes)
        text +=
            fmt::format("{:.6f}\t{:.6f}\t{}{}{}\n\\\t{:.4f}\t{:.4f}\n", note.onset, note.offset,
                        keyName(keyOf(note, tuning)), note.label.empty() ? "" : " ", printable(note.label),
                        hzFromPitch(note.pitch - 0.5), hzFromPitch(note.pitch + 0.5));
    return text;
}

} // namespace

std::optional<NoteFormat> noteFormatNamed(std::string_view name) {
    const std::string lower = lowerCase(name);
    const std::string word = lower.substr(lower.rfind('.') + 1);
    for (int index = std::ssize(noteFormats) - 1; index >= 0; --index) // ".sv.csv" before "csv"
        if (lower.ends_with(noteFormats[index].ending) || word == noteFormats[index].option)
            return static_cast<NoteFormat>(index);
    return word == "midi" ? std::optional(NoteFormat::Midi) : std::nullopt;
}

void writeNotes(const std::filesystem::path& path, NoteFormat format, const Notes& notes, double duration,
                const Markup& markup, const MidiOptions& options) {
    const double tuning = markup.tuning ? *markup.tuning : estimateTuning(notes);
    switch (format) {
    case NoteFormat::Midi:
        return writeFile(path, encodeMidi(notes, markup, options));
    case NoteFormat::Csv:
        return writeNoteTable(path, notes, Bends::Omitted, markup.parts);
    case NoteFormat::Jams:
        return writeJams(path, notes, duration, markup);
    case NoteFormat::SonicVisualiser:
        return writeFile(path, sonicVisualiserTable(notes, tuning));
    case NoteFormat::Audacity:
        return writeFile(path, audacityLabels(notes, tuning));
    }
}

Notes readNotes(const std::filesystem::path& path, const Columns& columns, Pedal pedal) {
    const auto format = noteFormatNamed(path.extension().string());
    if (format == NoteFormat::Midi)
        return pitchedNotes(readMidi(path, pedal));
    return format == NoteFormat::Jams ? readJamsNotes(path) : readNoteTable(path, columns);
}

} // namespace pitchlens
