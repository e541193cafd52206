#pragma once

#include "formats/note_files.h"
#include "project/project.h"
#include "support/job.h"

namespace pitchlens {

/// What the window and the command line both offer for an export of notes.
struct ExportOptions {
    static constexpr Range tempos{20, 400};
    static constexpr int finestDivision = 16;

    std::optional<Range> passage; ///< takes the notes that start in it
    bool startsAtZero = false;    ///< times count from the passage's start
    std::optional<double>
        tempo;         ///< beats a minute: a steady one from time 0, in place of the project's beats
    int divisions = 0; ///< quantises to so many parts of a beat; 0 for not at all
    MidiOptions midi;
};

/// Saves atomically, and returns how many notes. Throws Error, also for quantising without beats or a tempo.
std::size_t exportNotes(const std::filesystem::path& path, NoteFormat format, const Project& project,
                        const ExportOptions& options = {});

void exportCurve(const std::filesystem::path& path, const Project& project,
                 const ExportOptions& options = {});

/// Fills a folder, which must be new or empty, with the notes in every format and with tables of the curve,
/// the measures of the notes, the beats, the sections and the spectrogram. Throws Error or Cancelled.
void exportEverything(const std::filesystem::path& folder, const Project& project,
                      const ExportOptions& options, const Job& job = {});

} // namespace pitchlens
