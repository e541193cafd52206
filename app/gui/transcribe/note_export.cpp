#include "transcribe/note_export.h"

#include <QObject>

namespace pitchlens {

std::optional<ExportTarget> askForExportTarget(QWidget* parent, const std::filesystem::path& recording) {
    constexpr NoteFormat formats[] = {NoteFormat::Midi, NoteFormat::Csv, NoteFormat::Jams};
    const auto target =
        askWhereToSave(parent, QObject::tr("Export Notes"), recording.parent_path() / recording.stem(),
                       {{QObject::tr("MIDI"), {".mid", ".midi"}},
                        {QObject::tr("Table of notes"), {".notes.csv", ".csv"}},
                        {QObject::tr("JAMS"), {".jams"}}});
    if (!target)
        return {};
    return ExportTarget{target->file, formats[target->type]};
}

} // namespace pitchlens
