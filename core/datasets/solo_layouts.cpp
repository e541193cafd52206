#include "datasets/layouts.h"
#include "formats/label_limits.h"
#include "formats/table.h"
#include "formats/table_columns.h"
#include "music/pitch.h"
#include "support/files.h"

#include <nlohmann/json.hpp>

#include <map>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

std::string before(std::string_view separator, const std::string& name) {
    return name.substr(0, name.find(separator));
}

using Record = std::vector<std::string>;

/// The named fields of each row of an index, which is a table or JSON: a list of records, or an object of
/// columns that are keyed by row.
std::vector<Record> readIndex(const fs::path& path, const std::vector<std::string>& fields) try {
    std::vector<Record> records;
    if (hasEnding(path, ".json")) {
        const auto index = nlohmann::json::parse(readFile(path, largestLabelFile));
        for (const auto& [row, entry] : (index.is_array() ? index : index.at(fields.front())).items()) {
            records.emplace_back();
            for (const std::string& field : fields)
                records.back().push_back(index.is_array() ? entry.at(field) : index.at(field).at(row));
        }
        return records;
    }
    const Table table(path);
    for (const std::string& field : fields) {
        const std::size_t column = table.columnNamed(field);
        records.resize(table.rowCount() - 1);
        for (std::size_t row = 1; row < table.rowCount(); ++row)
            records[row - 1].emplace_back(table.cell(row, column));
    }
    return records;
} catch (const nlohmann::json::exception& error) {
    throw Error(path, std::string("damaged: ") + error.what());
}

/// One fractional MIDI number a line, 0 where unvoiced; the first is for 20 ms, not for 0.
F0Track readPitchVector(const fs::path& path) {
    constexpr double spacing = 0.02;
    const Table table(path);
    if (table.rowCount() == 0)
        throw Error(path, "the file is empty");
    F0Track track;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const auto pitch = parseDecimal(table.cell(row, 0));
        if (!pitch || *pitch < 0 || *pitch > highestPitch || table.cellCount(row) > 1)
            table.fail(row, "not a single MIDI number");
        track.push_back({.time = spacing * (row + 1),
                         .frequency = *pitch > 0 ? hzFromPitch(*pitch) : 0,
                         .voiced = *pitch > 0});
    }
    return track;
}

} // namespace

void readGuitarSet(LayoutFolder& folder) {
    const TrackPlace microphone{"audio_mono-mic/", "_mic"};
    const TrackPlace pickup{"audio_mono-pickup_mix/", "_mix"};
    const TrackPlace labels{"annotation/", "", ".jams"};
    const bool hasOnlyPickup = folder.names({microphone}).empty() && !folder.names({pickup}).empty();
    const TrackPlace& audio = hasOnlyPickup ? pickup : microphone;
    for (const std::string& name : folder.names({audio, labels})) {
        if (Track* track = folder.addTrack(audio, name)) {
            track->group = "player " + before("_", name);
            useNoteFile(*track, folder.expect(labels, name), folder.options());
        }
    }
}

void readMaestro(LayoutFolder& folder) {
    TrackPlace index{"maestro-v", "", ".csv"};
    if (folder.names({index}).empty())
        index.ending = ".json";
    const std::string newest = *folder.names({index}).rbegin();
    const fs::path indexFile = *folder.find(index, newest);
    for (const Record& record : readIndex(indexFile, {"audio_filename", "midi_filename", "split",
                                                      "canonical_composer", "canonical_title"})) {
        const auto split = splitOfFolder(record[2]);
        if (!split) {
            folder.report(Problem::Kind::Unreadable, indexFile, "no split is given for " + record[0]);
        } else if (Track* track =
                       folder.addTrack({}, fs::path(record[0]).replace_extension().generic_string())) {
            fs::path midi = record[1];
            const TrackPlace labels{.ending = midi.extension().string()};
            track->split = *split;
            track->group = record[3] + ": " + record[4];
            useNoteFile(*track, folder.expect(labels, midi.replace_extension().generic_string()),
                        folder.options());
        }
    }
    folder.hasOfficialSplit = true;
}

void readMaps(LayoutFolder& folder) {
    constexpr std::string_view music = "/MUS/MAPS_MUS-"; // the other folders hold single notes and chords
    const TrackPlace midi{.ending = ".mid"};
    for (const std::string& name : folder.names({TrackPlace{}, midi})) {
        const std::size_t mark = name.find(music);
        if (Track* track = mark == std::string::npos ? nullptr : folder.addTrack({}, name)) {
            const std::string pieceAndPiano = name.substr(mark + music.size());
            track->group = pieceAndPiano.substr(0, pieceAndPiano.rfind('_'));
            track->split = pieceAndPiano.find("_ENSTDk") == std::string::npos ? Split::Train : Split::Test;
            const auto table = folder.find(midi, name) ? std::nullopt : folder.find({.ending = ".txt"}, name);
            useNoteFile(*track, table ? table : folder.expect(midi, name), folder.options());
        }
    }
    folder.hasOfficialSplit = true;
}

void readMdbStemSynth(LayoutFolder& folder) {
    const TrackPlace audio{"audio_stems/", ".RESYN"};
    const TrackPlace labels{"annotation_stems/", ".RESYN", ".csv"};
    for (const std::string& name : folder.names({audio, labels})) {
        if (Track* track = folder.addTrack(audio, name)) {
            track->group = before("_", name); // the artist
            useF0File(*track, folder.expect(labels, name), {Column::Onset, Column::Hz});
        }
    }
}

void readMir1k(LayoutFolder& folder) {
    constexpr int voiceChannel = 1; // the left one is the accompaniment
    const TrackPlace audio{"Wavfile/"};
    const TrackPlace labels{"PitchLabel/", "", ".pv"};
    for (const std::string& name : folder.names({audio, labels})) {
        if (Track* track = folder.addTrack(audio, name)) {
            track->group = before("_", name); // the singer
            track->channel = voiceChannel;
            if (const auto file = folder.expect(labels, name)) {
                track->labelFiles = {*file};
                track->loadF0 = [file] { return readPitchVector(*file); };
            }
        }
    }
}

void readVocadito(LayoutFolder& folder) {
    const TrackPlace audio{"Audio/"};
    const TrackPlace curve{"Annotations/F0/", "_f0", ".csv"};
    const TrackPlace notes{"Annotations/Notes/", "_notesA1", ".csv"}; // of the first of two annotators
    std::map<std::string, std::string> singers;
    try {
        if (const auto index = folder.find({.ending = ".csv"}, "vocadito_metadata"))
            for (const Record& record : readIndex(*index, {"track_id", "singer_id"}))
                singers["vocadito_" + record[0]] = record[1];
    } catch (const Error& error) {
        folder.problems.push_back({Problem::Kind::Unreadable, error.what()});
    }
    for (const std::string& name : folder.names({audio, curve, notes})) {
        if (Track* track = folder.addTrack(audio, name)) {
            track->group = singers[name];
            useNoteFile(*track, folder.expect(notes, name),
                        {.columns = {Column::Onset, Column::Hz, Column::Duration}});
            useF0File(*track, folder.expect(curve, name), {Column::Onset, Column::Hz});
        }
    }
}

} // namespace pitchlens
