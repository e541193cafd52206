#include "export_options.h"

#include "measuring/beat_tracking.h"
#include "music/tuning.h"
#include "support/error.h"

#include <fmt/format.h>

namespace pitchlens::cli {

void PassageOptions::addTo(CLI::App& command) {
    command.add_option("--from", from, "The start of a passage, in seconds")
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_option("--to", to, "Its end")->check(CLI::NonNegativeNumber.description(""));
}

std::optional<Range> PassageOptions::of(const Project& project) const {
    if (!from && !to)
        return {};
    const Range passage{from.value_or(0), std::min(to.value_or(HUGE_VAL), project.duration)};
    if (!(passage.length() > 0))
        throw Error(project.audio,
                    fmt::format("--from and --to leave nothing of its {:.1f} seconds", project.duration));
    return passage;
}

void addTuningOption(CLI::App& command, std::optional<double>& concertPitch) {
    command.add_option("--tuning", concertPitch, "A4 in Hz, in place of the estimate")
        ->check(CLI::Range(concertPitches.from, concertPitches.to));
}

void NoteOptions::addTo(CLI::App& command) {
    std::vector<std::string> formats(noteFormats.size());
    std::ranges::transform(noteFormats, formats.begin(), &NoteFormatNames::option);
    command.add_option("--format", format, "By default as the output's name says, else mid")
        ->check(CLI::IsMember(formats, CLI::ignore_case));
    passage.addTo(command);
    command.add_flag("--from-zero", given.startsAtZero, "Count times from --from");
    addTuningOption(command, concertPitch);
    CLI::Option* tempo =
        command
            .add_option("--tempo", given.tempo, "A steady grid, in beats a minute; the seconds stay the same")
            ->check(CLI::Range(ExportOptions::tempos.from, ExportOptions::tempos.to));
    command.add_flag("--beats", findsBeats, "Estimate the beats, and make them the grid")->excludes(tempo);
    command.add_option_function<std::string>(
        "--metre", [this](const std::string& text) { metre = parseMetre(text); }, "Such as 3/4");
    command.add_option("--quantise", given.divisions, "Move notes to so many parts of a beat")
        ->check(CLI::Range(1, ExportOptions::finestDivision));
    command
        .add_option_function<std::string>(
            "--bends",
            [this](const std::string& name) {
                given.midi.bending = name == "none"  ? Bending::None
                                     : name == "mpe" ? Bending::Mpe
                                                     : Bending::Lone;
            },
            "In MIDI: for notes that sound alone (the default), for all by MPE, or for none")
        ->transform(CLI::IsMember({"lone", "mpe", "none"}, CLI::ignore_case));
    command
        .add_option("--bend-range", given.midi.bendRange,
                    "In semitones; by default what is needed, or 48 for MPE")
        ->check(CLI::Range(1, MidiOptions::widestRange));
}

NoteFormat NoteOptions::chooseFormat(const std::optional<std::filesystem::path>& file) const {
    const std::optional<NoteFormat> asked = noteFormatNamed(format);
    if (!file)
        return asked.value_or(NoteFormat::Midi);
    const auto byEnding = file->has_extension() ? noteFormatNamed(file->filename().string()) : std::nullopt;
    const auto isText = [](NoteFormat kind) { return kind != NoteFormat::Midi && kind != NoteFormat::Jams; };
    if (asked && byEnding && asked != byEnding && !(isText(*asked) && isText(*byEnding)))
        throw Error(*file, "its ending contradicts --format " + format);
    if (!asked && !byEnding)
        throw Error(*file, "end the name with .mid, .csv or .jams, or with / for a folder");
    return asked ? *asked : *byEnding;
}

ExportOptions NoteOptions::applyTo(Project& project, const Job& job) const {
    ExportOptions options = given;
    options.passage = passage.of(project);
    Marks& marks = project.corrections.marks;
    if (concertPitch)
        marks.tuning = tuningOfConcertPitch(*concertPitch);
    marks.beats.metre = metre.value_or(marks.beats.metre);
    if (findsBeats) {
        marks.beats = {estimateBeats(project.audio, project.channel, {0, project.duration}, {}, job),
                       marks.beats.metre};
        if (!marks.beats.hasTempo())
            job.warn(project.audio.string() + ": no beats were found");
    }
    if (options.divisions > 0 && !options.tempo && !marks.beats.hasTempo())
        throw Error(project.audio, "--quantise needs --beats or --tempo");
    return options;
}

} // namespace pitchlens::cli
