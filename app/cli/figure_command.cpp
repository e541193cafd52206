#include "command.h"
#include "common_options.h"
#include "console.h"
#include "export_options.h"
#include "model_options.h"

#include "formats/table_columns.h"
#include "music/tuning.h"
#include "project/page.h"
#include "project/project_file.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "system/child_process.h"
#include "system/system.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    fs::path source;
    fs::path output;
    ModelOptions model;
    PassageOptions passage;
    std::optional<double> concertPitch;
    std::vector<std::string> keys;
    PageSize size;
    std::optional<bool> isStacked;
    std::optional<bool> showsSpectrogram;
    std::optional<bool> showsNotes;
    std::optional<std::string> colours;
    bool force = false;
    bool quiet = false;
};

void arrange(Project& project, const Options& options) {
    View& view = project.view;
    if (options.concertPitch)
        project.corrections.marks.tuning = tuningOfConcertPitch(*options.concertPitch);
    view.time = options.passage.of(project);
    view.pitch.reset();
    if (!options.keys.empty()) {
        const auto one = parseKeyName(options.keys[0]), other = parseKeyName(options.keys[1]);
        if (!one || !other || std::max(*one, *other) > 120)
            throw Error("--keys takes two names from C0 to C9, such as C3 F#6");
        const Range keys = Range::between(*one, *other).shifted(project.tuning());
        view.pitch = {keys.from - 0.5, keys.to + 0.5};
    }
    view.isStacked = options.isStacked.value_or(view.isStacked);
    view.showsSpectrogram = options.showsSpectrogram.value_or(view.showsSpectrogram);
    view.showsNotes = options.showsNotes.value_or(view.showsNotes);
    view.colours = options.colours.value_or(view.colours);
}

/// Drawing needs Qt, which this program must do without, so another draws a project that this one writes.
void run(const Options& options) {
    const fs::path painter = programBeside("pitchlens-figure");
    if (!fs::exists(painter))
        throw Error("this build has no Qt, so it cannot draw figures");
    if (!hasEnding(options.output, ".png") && !hasEnding(options.output, ".svg") &&
        !hasEnding(options.output, ".pdf"))
        throw Error(options.output, "end the name with .png, .svg or .pdf");
    refuseExisting(options.output, options.force);
    const Job job = consoleJob(options.source.filename().string(), options.quiet);
    Project project = hasEnding(options.source, projectEnding)
                          ? readProjectWithAudio(options.source)
                          : options.model.transcriber().run(options.source, job);
    project.duration = openAudio(project.audio)->info().seconds();
    arrange(project, options);

    const fs::path handed = userCacheFolder() / fmt::format("figure-{}{}", processId(), projectEnding);
    writeProject(handed, project);
    clearProgress();
    const auto& [width, height, dpi] = options.size;
    const int status = runToEnd({painter,
                                 {handed.string(), options.output.string(), fmt::to_string(width),
                                  fmt::to_string(height), fmt::to_string(dpi)},
                                 fs::current_path(),
                                 nullDevice()},
                                job.stop);
    fs::remove(handed);
    job.throwIfStopped();
    if (status != 0)
        throw CLI::RuntimeError(1); // it has said why
}

} // namespace

void addFigureCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("figure", "Draw a project or a recording for publication");
    command.add_option("PROJECT|AUDIO", options->source, "A recording is transcribed first")->required();
    command.add_option("-o,--output", options->output, "A .png, .svg or .pdf file")->required();
    const CLI::Range millimetres(PageSize::millimetres.from, PageSize::millimetres.to);
    command.add_option("--width", options->size.width, "In mm")->check(millimetres)->capture_default_str();
    command.add_option("--height", options->size.height, "In mm")->check(millimetres)->capture_default_str();
    command.add_option("--dpi", options->size.dpi, "Dots to the inch")
        ->check(CLI::Range(PageSize::resolutions.from, PageSize::resolutions.to))
        ->capture_default_str();
    options->passage.addTo(command);
    command.add_option("--keys", options->keys, "The lowest and the highest, such as C3 C6")->expected(2);
    const auto addSwitch = [&](const char* names, std::optional<bool>& choice, const char* help) {
        command.add_flag_function(names, [&choice](std::int64_t count) { choice = count > 0; }, help);
    };
    addSwitch("--stacked,!--overlaid", options->isStacked, "The notes under the spectrogram, or over it");
    addSwitch("--spectrogram,!--no-spectrogram", options->showsSpectrogram, "Whether it is drawn");
    addSwitch("--notes,!--no-notes", options->showsNotes, "Whether they are drawn");
    command.add_option("--colours", options->colours, "A colour map of the window, such as Paper");
    addTuningOption(command, options->concertPitch);
    options->model.addTo(command);
    addForceOption(command, options->force);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
