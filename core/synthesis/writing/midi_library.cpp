#include "synthesis/writing/midi_library.h"

#include "formats/note_files.h"
#include "music/pitch.h"
#include "support/error.h"
#include "support/files.h"
#include "synthesis/part.h"
#include "synthesis/writing/guitar_writing.h"

#include <algorithm>
#include <map>
#include <span>

namespace pitchlens::synthesis {

namespace fs = std::filesystem;

namespace {

bool fitsGuitar(const fs::path& file) {
    constexpr int dropTuning = 2;
    return std::ranges::all_of(readNotes(file), [](const Note& note) {
        const int key = nearestKey(note.pitch);
        return key >= guitarRange.low - dropTuning && key <= guitarRange.high;
    });
}

/// Keeps the performance's accents, at a new level and spread, and adds some of its own.
void revoice(Notes& notes, Random& random) {
    double mean = 0;
    for (const Note& note : notes)
        mean += static_cast<double>(note.velocity) / notes.size();
    const double level = random.uniform(45, 92);
    const double spread = random.uniform(0.7, 1.2);
    const double unevenness = random.uniform(3, 9);
    for (Note& note : notes) {
        const double velocity = random.normal(level + spread * (note.velocity - mean), unevenness);
        note.velocity = midiVelocity(std::max(velocity, 20.0));
    }
}

} // namespace

MidiLibrary::MidiLibrary(const std::vector<fs::path>& roots) {
    std::map<fs::path, Folder> folders;
    for (const fs::path& root : roots) {
        if (!fs::is_directory(root))
            throw Error(root, "no such folder");
        bool found = false;
        for (const fs::path& file : fs::recursive_directory_iterator(root)) {
            if (!file.filename().string().starts_with('.') &&
                (hasEnding(file, ".mid") || hasEnding(file, ".midi"))) {
                folders[file.parent_path()].push_back(file);
                found = true;
            }
        }
        if (!found)
            throw Error(root, "holds no MIDI files");
    }
    for (auto& [path, files] : folders) {
        std::ranges::sort(files);
        const auto sample = std::span(files).first(std::min<std::size_t>(files.size(), 8));
        (std::ranges::all_of(sample, fitsGuitar) ? m_guitar : m_keyboard).push_back(std::move(files));
    }
}

Notes MidiLibrary::excerpt(Repertoire repertoire, double start, double end, Range range,
                           Random& random) const {
    const Notes piece = readNotes(random.pick(random.pick(foldersOf(repertoire))));
    if (piece.empty())
        return {};
    const bool guitar = repertoire == Repertoire::Guitar;
    const double stretch = guitar ? random.logUniform(0.8, 1.25) : random.logUniform(0.55, 1.3);
    const int transposition = guitar ? random.integer(-2, 5) : std::lround(random.normal(0, 5));
    const double latest = std::max(piece.front().onset, piece.back().onset - (end - start) / stretch);
    const double from = random.uniform(piece.front().onset, latest);
    Notes notes;
    for (Note note : piece) {
        const double length = std::max(note.duration() * stretch, 0.05);
        note.onset = start + (note.onset - from) * stretch;
        note.offset = note.onset + length;
        note.pitch = range.fold(nearestKey(note.pitch) + transposition);
        if (note.onset >= start && note.onset < end)
            notes.push_back(std::move(note));
    }
    revoice(notes, random);
    loosenTiming(notes, random.uniform(0, 0.006), random);
    return mergeUnisons(std::move(notes));
}

} // namespace pitchlens::synthesis
