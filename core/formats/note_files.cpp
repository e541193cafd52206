#include "formats/note_files.h"

#include "formats/jams.h"
#include "support/files.h"
#include "support/text.h"

namespace pitchlens {

std::optional<NoteFormat> noteFormatNamed(std::string_view name) {
    const std::string word = lowerCase(name.substr(name.rfind('.') + 1));
    if (word == "mid" || word == "midi")
        return NoteFormat::Midi;
    if (word == "csv")
        return NoteFormat::Csv;
    if (word == "jams")
        return NoteFormat::Jams;
    return std::nullopt;
}

std::string_view fileEnding(NoteFormat format) {
    if (format == NoteFormat::Csv)
        return noteTableEnding;
    return format == NoteFormat::Midi ? ".mid" : ".jams";
}

void writeNotes(const std::filesystem::path& path, NoteFormat format, const Notes& notes, double duration) {
    if (format == NoteFormat::Midi)
        writeFile(path, encodeMidi(notes));
    else if (format == NoteFormat::Jams)
        writeJams(path, notes, duration);
    else
        writeNoteTable(path, notes);
}

Notes readNotes(const std::filesystem::path& path, const Columns& columns, Pedal pedal) {
    const auto format = noteFormatNamed(path.extension().string());
    if (format == NoteFormat::Midi)
        return pitchedNotes(readMidi(path, pedal));
    return format == NoteFormat::Jams ? readJamsNotes(path) : readNoteTable(path, columns);
}

} // namespace pitchlens
