#include "datasets/layouts.h"
#include "formats/label_limits.h"
#include "formats/table.h"
#include "support/files.h"
#include "support/text.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

Notes readMusicNetNotes(const fs::path& path) {
    constexpr double rate = 44100; // its times are sample indices
    const Table table(path);
    const std::size_t start = table.columnNamed("start_time");
    const std::size_t end = table.columnNamed("end_time");
    const std::size_t key = table.columnNamed("note");
    Notes notes;
    for (std::size_t row = 1; row < table.rowCount(); ++row) {
        const auto number = [&](std::size_t column) {
            if (const auto value = parseNumber(table.cell(row, column)))
                return *value;
            throw Error(std::string(table.cell(0, column)) + " is not a plain number");
        };
        try {
            addNote(notes, {number(start) / rate, number(end) / rate, number(key)});
        } catch (const Error& error) {
            table.fail(row, error.what());
        }
    }
    sortNotes(notes);
    return notes;
}

/// Merges the stems that sound in the mix. `all_src.mid` will not do: it has parts that were never rendered.
Notes readSlakhNotes(const fs::path& metadata, Pedal pedal) try {
    constexpr std::uintmax_t largestMetadata = 1 << 20;
    const fs::path folder = metadata.parent_path();
    const YAML::Node stems = YAML::Load(readFile(metadata, largestMetadata))["stems"];
    if (!stems.IsMap())
        throw Error(metadata, "it lists no stems");

    std::vector<MidiPart> parts;
    for (const auto& entry : stems) {
        const std::string name = fs::path(entry.first.as<std::string>()).filename().string();
        const YAML::Node& stem = entry.second;
        // BabySlakh calls every stem unrendered, but has the audio of those that sound.
        const bool sounds =
            stem["audio_rendered"].as<bool>() || fs::exists(folder / "stems" / (name + ".wav"));
        if (!sounds || stem["is_drum"].as<bool>())
            continue;
        for (MidiPart& part : readMidi(folder / "MIDI" / (name + ".mid"), pedal)) {
            if (stem["inst_class"].as<std::string>() == "Bass") // written an octave above its sound
                for (Note& note : part.notes)
                    note.pitch = std::max(0.0, note.pitch - 12);
            parts.push_back(std::move(part));
        }
    }
    return pitchedNotes(parts);
} catch (const YAML::Exception& error) {
    throw Error(metadata, std::string("damaged: ") + error.what());
}

Notes readUrmpNotes(const std::vector<fs::path>& files) {
    std::vector<MidiPart> parts;
    parts.reserve(files.size());
    for (const fs::path& file : files)
        parts.push_back({.notes = readNoteTable(file, {Column::Onset, Column::Hz, Column::Duration})});
    return pitchedNotes(parts);
}

/// A track with a pitch curve for each player, and one with everyone's notes for the mix.
void readUrmpPiece(LayoutFolder& folder, const std::string& piece) {
    const TrackPlace audio{piece + "/AuSep_"};
    const TrackPlace curve{piece + "/F0s_", "", ".txt"};
    const TrackPlace notes{piece + "/Notes_", "", ".txt"};
    const std::size_t numberEnd = piece.find('_') + 1;
    const std::string title = piece.substr(numberEnd, piece.find('_', numberEnd) - numberEnd);

    const std::set<std::string> players = folder.names({audio, curve, notes});
    std::vector<fs::path> noteFiles;
    for (const std::string& player : players) {
        if (const auto file = folder.expect(notes, player))
            noteFiles.push_back(*file);
        if (Track* track = folder.addTrack(audio, player)) {
            track->name = audio.stem(player);
            track->group = title;
            useF0File(*track, folder.expect(curve, player), {Column::Onset, Column::Hz});
        }
    }
    if (Track* mix = folder.addTrack({}, piece + "/AuMix_" + piece)) {
        mix->group = title;
        mix->hasUnisons = true;
        if (!players.empty() && noteFiles.size() == players.size()) {
            mix->labelFiles = noteFiles;
            mix->loadNotes = [noteFiles] { return readUrmpNotes(noteFiles); };
        }
    }
}

} // namespace

void readMusicNet(LayoutFolder& folder) {
    for (const Split split : {Split::Train, Split::Test}) {
        const TrackPlace audio{std::string(splitName(split)) + "_data/"};
        const TrackPlace labels{std::string(splitName(split)) + "_labels/", "", ".csv"};
        for (const std::string& name : folder.names({audio, labels})) {
            if (Track* track = folder.addTrack(audio, name)) {
                track->split = split;
                track->hasUnisons = true;
                if (const auto file = folder.expect(labels, name)) {
                    track->labelFiles = {*file};
                    track->loadNotes = [file] { return readMusicNetNotes(*file); };
                }
            }
        }
    }
    folder.hasOfficialSplit = true;
}

void readSlakh(LayoutFolder& folder) {
    const std::string rootName = fs::weakly_canonical(folder.root()).filename().string();
    if (rootName == "omitted") // duplicates of other tracks
        return;
    const auto split = splitOfFolder(rootName);
    folder.hasOfficialSplit = split.has_value();

    const TrackPlace audio{"", "/mix"};
    const TrackPlace metadata{"", "/metadata", ".yaml"};
    for (const std::string& name : folder.names({audio, metadata})) {
        Track* track = folder.addTrack(audio, name);
        if (!track)
            continue;
        track->split = split.value_or(Split::Train);
        track->hasUnisons = true;
        if (const auto file = folder.expect(metadata, name)) {
            const TrackPlace stems{name + "/MIDI/", "", ".mid"};
            for (const std::string& stem : folder.names({stems}))
                track->labelFiles.push_back(*folder.find(stems, stem));
            track->labelFiles.insert(track->labelFiles.begin(), *file);
            track->loadNotes = [file, pedal = folder.options().pedal] {
                return readSlakhNotes(*file, pedal);
            };
        }
    }
}

void readUrmp(LayoutFolder& folder) {
    std::set<std::string> pieces;
    for (const std::string& file : folder.files())
        if (const std::size_t slash = file.find('/'); slash != std::string::npos && file.find('_') == 2)
            pieces.insert(file.substr(0, slash));
    for (const std::string& piece : pieces)
        readUrmpPiece(folder, piece);
}

} // namespace pitchlens
