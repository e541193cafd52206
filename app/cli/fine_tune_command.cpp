#include "command.h"
#include "common_options.h"
#include "console.h"

#include "experiments/fine_tuning.h"
#include "model_library.h"
#include "project/project_file.h"
#include "support/locations.h"
#include "support/parallel.h"
#include "support/text_table.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::vector<std::filesystem::path> projects;
    std::filesystem::path folder;
    std::string model = defaultModelName();
    std::vector<std::string> assignments;
    std::string device;
    bool quiet = false;
};

void run(const Options& options) {
    std::vector<Project> projects;
    std::ranges::transform(options.projects, std::back_inserter(projects), readProjectWithAudio);
    FineTuningRequest request{
        options.folder,
        options.model,
        programBeside("pitchlens-cli"),
        [&](const std::string& name) { return loadNoteModel(name, chooseDevice(options.device)); },
        {"--device", options.device, "--threads", std::to_string(threadCount())}};
    for (const std::string& assignment : options.assignments)
        request.arguments.insert(request.arguments.end(), {"--set", assignment});
    const FineTuning result = fineTune(projects, request, consoleJob("fine-tuning", options.quiet));
    printResult(fmt::format("{}: trained on {:.0f} s. On {:.0f} s that it did not hear:\n{}",
                            result.model.string(), result.trainedSeconds, result.heldOutSeconds,
                            formatTable(comparisonOf(result))));
}

} // namespace

void addFineTuneCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("fine-tune", "Teach a model the checked passages of projects");
    command.add_option("PROJECT", options->projects, ".pitchlens files")->required();
    command.add_option("-o,--output", options->folder, "A new folder, for the data, the run and the model")
        ->required();
    command.add_option("--model", options->model, "The name or file of the model to start from")
        ->capture_default_str();
    command.add_option("--set", options->assignments, "KEY=VALUE, as for train");
    addDeviceOption(command, options->device);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
