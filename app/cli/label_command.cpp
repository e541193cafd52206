#include "command.h"
#include "common_options.h"
#include "console.h"
#include "dataset_options.h"
#include "threshold_options.h"

#include "datasets/labelling.h"
#include "model_library.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::string source;
    std::string output;
    std::string model = defaultModelName();
    DatasetOptions dataset;
    ThresholdOptions thresholds;
    std::string device;
    bool force = false;
    bool quiet = false;
};

void run(const Options& options) {
    const Dataset source = openDatasetWithWarnings(options.source, options.dataset);
    const auto model = loadNoteModel(options.model, chooseDevice(options.device));
    const auto [labelled, kept, failed] = labelDataset(source, *model,
                                                       {.folder = options.output,
                                                        .modelName = options.model,
                                                        .thresholds = options.thresholds.forModel(*model),
                                                        .startAgain = options.force},
                                                       consoleJob("labelling", options.quiet));
    if (!options.quiet || failed > 0)
        printNotice(fmt::format("{}: {} model-labelled, {} kept from before, {} failed", options.output,
                                counted(labelled, "track"), kept, failed));
    if (failed > 0)
        throw CLI::RuntimeError(labelled + kept > 0 ? someFilesFailedStatus : 1);
}

} // namespace

void addLabelCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command =
        *app.add_subcommand("label", "Make a dataset of recordings and a model's notes for them");
    command.add_option("AUDIO", options->source, "A folder of recordings, or a dataset")->required();
    command.add_option("-o,--output", options->output, "The new dataset's folder; the same again continues")
        ->required();
    command.add_option("--model", options->model, "A model's name or file")->capture_default_str();
    options->thresholds.addTo(command);
    addSplitOption(command, options->dataset);
    addDatasetOptions(command, options->dataset);
    addDeviceOption(command, options->device);
    addForceOption(command, options->force);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
