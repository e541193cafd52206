#include "project/exports.h"

#include "dsp/spectrogram.h"
#include "formats/npy.h"
#include "measuring/vibrato.h"
#include "music/pitch.h"
#include "music/tuning.h"
#include "support/csv.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// The part of a project that is exported, in the export's times.
struct Excerpt {
    Notes notes;
    F0Track curve;
    Markup markup;
    Range passage;     ///< in the recording's times
    double origin = 0; ///< the moment of the recording that counts as 0
};

Beats beatsWithin(Beats beats, Range passage, double origin) {
    if (!beats.hasTempo())
        return beats;
    // Two are kept at least, and one beyond each end, so that the tempo stays the same throughout.
    const int count = std::ssize(beats.times);
    const int first = std::clamp<double>(std::floor(beats.beatAt(passage.from)), 0, count - 2);
    const int last = std::clamp<double>(std::ceil(beats.beatAt(passage.to)), first + 1, count - 1);
    beats.times = std::vector(beats.times.begin() + first, beats.times.begin() + last + 1);
    beats.downbeat -= first;
    for (double& time : beats.times)
        time -= origin;
    return beats;
}

Excerpt excerptOf(const Project& project, const ExportOptions& options) {
    const Range passage = options.passage.value_or(Range{0, HUGE_VAL});
    const double origin = options.startsAtZero ? passage.from : 0;
    Excerpt excerpt{project.notes(),
                    project.curve(),
                    project.markup(),
                    {passage.from, std::min(passage.to, project.duration)},
                    origin};
    std::erase_if(excerpt.notes, [&](const Note& note) { return !passage.contains(note.onset); });
    for (Note& note : excerpt.notes) {
        note.onset -= origin;
        note.offset -= origin;
    }
    std::erase_if(excerpt.curve, [&](const F0Point& point) { return !passage.contains(point.time); });
    for (F0Point& point : excerpt.curve)
        point.time -= origin;
    for (Section& section : excerpt.markup.sections)
        section.time =
            Range{std::max(section.time.from, passage.from), std::min(section.time.to, passage.to)}.shifted(
                -origin);
    std::erase_if(excerpt.markup.sections, [](const Section& section) { return section.time.length() <= 0; });

    Beats& beats = excerpt.markup.beats;
    if (options.tempo) {
        beats = Beats::steady(*options.tempo, beats.metre);
        while (beats.times.back() + beats.times[1] <= excerpt.passage.to - origin)
            beats.times.push_back(beats.times.size() * beats.times[1]);
    } else {
        beats = beatsWithin(beats, excerpt.passage, origin);
    }
    if (options.divisions > 0 && !beats.hasTempo())
        throw Error("quantising needs beats or a tempo");
    if (options.divisions > 0)
        quantise(excerpt.notes, beats, options.divisions);
    return excerpt;
}

void writeExcerpt(const fs::path& path, NoteFormat format, const Excerpt& excerpt,
                  const ExportOptions& options) {
    writeNotes(path, format, excerpt.notes, excerpt.passage.to - excerpt.origin, excerpt.markup,
               options.midi);
}

std::string measuresTable(const Excerpt& excerpt) {
    const double tuning = excerpt.markup.tuning.value_or(0);
    std::string text = "onset (s),duration (s),key,cents,frequency (Hz),vibrato rate (Hz),vibrato width "
                       "(cents),part,label\n";
    for (const Note& note : excerpt.notes) {
        const auto vibrato = vibratoOf(note, excerpt.curve);
        text +=
            fmt::format("{:.6f},{:.6f},{},{:.1f},{:.4f},{},{},{}\n", note.onset, note.duration(),
                        keyName(keyOf(note, tuning)), centsOf(note.pitch, tuning), hzFromPitch(note.pitch),
                        vibrato ? fmt::format("{:.2f},{:.1f}", vibrato->rate, vibrato->width) : ",",
                        csvText(excerpt.markup.parts[note.part].name), csvText(note.label));
    }
    return text;
}

std::string beatsTable(const Beats& beats) {
    std::string text = "time (s),beat in bar,tempo (beats a minute)\n";
    for (int beat = 0; beat < std::ssize(beats.times); ++beat)
        if (beats.times[beat] >= 0)
            text += fmt::format("{:.6f},{},{:.2f}\n", beats.times[beat], beats.placeInBar(beat) + 1,
                                60 / (beats.secondsAt(beat + 1) - beats.times[beat]));
    return text;
}

std::string sectionsTable(const std::vector<Section>& sections) {
    std::string text = "time (s),duration (s),label\n";
    for (const auto& [time, name] : sections)
        text += fmt::format("{:.6f},{:.6f},{}\n", time.from, time.length(), csvText(name));
    return text;
}

void writeSpectrogram(const std::string& stem, const Project& project, const Excerpt& excerpt,
                      const Job& job) {
    constexpr std::int64_t framesAtOnce = 2048;
    const VqtSettings& settings = Spectrogram::settings;
    const std::int64_t first = std::ceil(settings.grid.frames(excerpt.passage.from));
    const std::int64_t end = std::ceil(settings.grid.frames(excerpt.passage.to));
    Spectrogram spectrogram(project.audio, project.channel);
    writeNpyRows(stem + ".npy", [&](const RowSink& write) {
        std::vector<float> row(settings.binCount);
        for (std::int64_t frame = first; frame < end; frame += framesAtOnce) {
            job.progress(static_cast<double>(frame - first) / (end - first));
            const auto levels =
                spectrogram.levels({frame, 1, static_cast<int>(std::min(framesAtOnce, end - frame))});
            for (auto column = levels.begin(); column != levels.end(); column += settings.binCount) {
                std::transform(column, column + settings.binCount, row.begin(), Spectrogram::decibels);
                write(row);
            }
        }
    });
    std::vector<double> times, frequencies;
    for (std::int64_t frame = first; frame < end; ++frame)
        times.push_back(settings.grid.seconds(frame) - excerpt.origin);
    for (int bin = 0; bin < settings.binCount; ++bin)
        frequencies.push_back(hzFromPitch(settings.pitchOfBin(bin)));
    writeNpy(stem + ".times.npy", times);
    writeNpy(stem + ".frequencies.npy", frequencies);
}

} // namespace

std::size_t exportNotes(const fs::path& path, NoteFormat format, const Project& project,
                        const ExportOptions& options) {
    const Excerpt excerpt = excerptOf(project, options);
    writeExcerpt(path, format, excerpt, options);
    return excerpt.notes.size();
}

void exportCurve(const fs::path& path, const Project& project, const ExportOptions& options) {
    const Excerpt excerpt = excerptOf(project, {options.passage, options.startsAtZero});
    if (excerpt.curve.empty())
        throw Error(path, "there is no pitch curve to export");
    writeF0Table(path, excerpt.curve);
}

void exportEverything(const fs::path& folder, const Project& project, const ExportOptions& options,
                      const Job& job) {
    requireNewFolder(folder);
    const Excerpt excerpt = excerptOf(project, options);
    const std::string stem = (folder / project.audio.stem()).string();
    for (int format = 0; const NoteFormatNames& names : noteFormats)
        writeExcerpt(stem + std::string(names.ending), static_cast<NoteFormat>(format++), excerpt, options);
    writeFile(stem + ".measures.csv", measuresTable(excerpt));
    if (!excerpt.curve.empty())
        writeF0Table(stem + std::string(f0TableEnding), excerpt.curve);
    if (excerpt.markup.beats.hasTempo())
        writeFile(stem + ".beats.csv", beatsTable(excerpt.markup.beats));
    if (!excerpt.markup.sections.empty())
        writeFile(stem + ".sections.csv", sectionsTable(excerpt.markup.sections));
    writeSpectrogram(stem + ".spectrogram", project, excerpt, job);
}

} // namespace pitchlens
