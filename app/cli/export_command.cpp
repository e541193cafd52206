#include "command.h"
#include "common_options.h"
#include "console.h"
#include "export_options.h"

#include "playback/playback_stream.h"
#include "project/project_file.h"
#include "support/files.h"
#include "support/text.h"

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    fs::path project;
    fs::path output;
    NoteOptions notes;
    Mix mix{.notesLevel = 1};
    Pace pace;
    bool force = false;
    bool quiet = false;
};

void run(const Options& options) {
    const fs::path& output = options.output;
    const bool isFolder = !output.has_filename() || fs::is_directory(output);
    const bool isSound = !isFolder && hasAudioEnding(output);
    if (!isFolder)
        refuseExisting(output, options.force);
    const bool needsAudio = isFolder || isSound || options.notes.findsBeats;
    Project project = (needsAudio ? readProjectWithAudio : readProject)(options.project);
    const Job job = consoleJob(output.filename().string(), options.quiet);
    if (!project.analysis.isComplete)
        job.warn(options.project.string() +
                 ": it was saved before its transcription was finished; open and save it to get the rest");
    const ExportOptions how = options.notes.applyTo(project, job);
    if (isFolder) {
        exportEverything(output, project, how, job);
    } else if (isSound) {
        Mix mix = options.mix;
        mix.notes = std::make_shared<Notes>(project.notes());
        mix.parts = project.corrections.marks.parts;
        mix.curve = std::make_shared<F0Track>(project.curve());
        renderMix(output, project.audio, project.channel, how.passage.value_or(Range{0, project.duration}),
                  mix, options.pace, job);
    } else if (hasEnding(output, f0TableEnding)) {
        exportCurve(output, project, how);
    } else {
        const std::size_t count = exportNotes(output, options.notes.chooseFormat(output), project, how);
        if (!options.quiet)
            printNotice(output.string() + ": " + counted(count, "note"));
    }
}

} // namespace

void addExportCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("export", "Save a project's notes, pitch curve or sound");
    command.add_option("PROJECT", options->project, "A .pitchlens file")->required();
    command
        .add_option("-o,--output", options->output,
                    "A file of notes, NAME.f0.csv, a sound file, or FOLDER/ for everything")
        ->required();
    options->notes.addTo(command);
    const auto addLevel = [&](const char* name, double& level) {
        command.add_option(name, level, "In a sound file")
            ->check(CLI::Range(0.0, 1.0))
            ->capture_default_str();
    };
    addLevel("--recording-level", options->mix.recordingLevel);
    addLevel("--notes-level", options->mix.notesLevel);
    addLevel("--curve-level", options->mix.curveLevel);
    command.add_flag("--split-ears", options->mix.isSplit,
                     "The recording on the left, the rest on the right");
    command.add_option("--speed", options->pace.speed, "Of the sound")
        ->check(CLI::Range(Pace::speeds.from, Pace::speeds.to));
    command.add_flag_callback(
        "--tape", [options] { options->pace.keepsPitch = false; }, "Let the pitch fall with the speed");
    addForceOption(command, options->force);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
