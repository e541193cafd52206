#include "batch.h"
#include "command.h"
#include "common_options.h"
#include "console.h"
#include "export_options.h"
#include "model_options.h"

#include "music/tuning.h"
#include "project/project_file.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::vector<std::string> inputs;
    std::string output;
    ModelOptions model;
    NoteOptions notes;
    bool savesProjects = false;
    bool force = false;
    bool quiet = false;
};

void run(const Options& options) {
    const bool isOneFile = namesOneFile(options.inputs, options.output);
    const bool savesProjects =
        options.savesProjects || (isOneFile && hasEnding(options.output, projectEnding));
    const NoteFormat format = options.notes.chooseFormat(
        isOneFile && !savesProjects ? std::optional(options.output) : std::nullopt);
    const std::vector<BatchItem> items = planBatch(
        options.inputs, options.output, savesProjects ? projectEnding : fileEnding(format), options.force);
    const Transcriber transcriber = options.model.transcriber();
    runBatch(items, options.quiet, [&](const BatchItem& item, const Job& job) {
        Project project = transcriber.run(item.input, job);
        const ExportOptions how = options.notes.applyTo(project, job);
        if (savesProjects)
            writeProject(item.output, project);
        const std::size_t count =
            savesProjects ? project.foundNotes->size() : exportNotes(item.output, format, project, how);
        const std::string tuning = transcriber.resolvesCents ? ", " + describeTuning(project.tuning()) : "";
        if (count == 0)
            printNotice(fmt::format("{}: no notes were found, so {} has none", item.input.string(),
                                    item.output.string()));
        else if (!options.quiet)
            printNotice(fmt::format("{}: {}{}", item.output.string(), counted(count, "note"), tuning));
    });
}

} // namespace

void addTranscribeCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand("transcribe", "Find the notes in recordings");
    addBatchOptions(*command, options->inputs, options->output);
    options->model.addTo(*command);
    options->notes.addTo(*command);
    command->add_flag("--project", options->savesProjects, "Save projects, to be corrected in the window")
        ->excludes("--format", "--from", "--to", "--tempo", "--quantise", "--bends", "--bend-range");
    addForceOption(*command, options->force);
    addWorkOptions(*command, options->quiet);
    command->callback([options] { run(*options); });
}

} // namespace pitchlens::cli
