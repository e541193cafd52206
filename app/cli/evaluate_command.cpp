#include "command.h"
#include "common_options.h"
#include "console.h"
#include "dataset_options.h"
#include "threshold_options.h"

#include "evaluation/report.h"
#include "model_library.h"
#include "support/error.h"

namespace pitchlens::cli {
namespace {

struct Options {
    std::string folder;
    std::vector<std::string> models;
    std::vector<std::string> estimates;
    DatasetOptions dataset;
    ThresholdOptions thresholds;
    CurveOptions curve;
    std::uint64_t seed = 0;
    std::string device;
    bool json = false;
    bool quiet = false;
};

std::vector<Estimator> makeEstimators(const Options& options, const Dataset& dataset) {
    std::vector<Estimator> estimators;
    const bool noneNamed = options.models.empty() && options.estimates.empty();
    const bool hasNotes =
        std::ranges::any_of(dataset.tracks, [](const Track& track) { return bool(track.loadNotes); });
    for (const std::string& name :
         noneNamed ? std::vector{hasNotes ? defaultModelName() : defaultF0ModelName()} : options.models) {
        if (kindOfModel(name) == ModelKind::F0) {
            const auto model = loadF0Model(name, chooseDevice(options.device));
            estimators.push_back(f0Estimator(name, model, options.curve.forModel(*model)));
        } else {
            const auto model = loadNoteModel(name, chooseDevice(options.device));
            estimators.push_back(modelEstimator(name, model, options.thresholds.forModel(*model)));
        }
    }
    for (const std::string& folder : options.estimates)
        estimators.push_back(folderEstimator(folder, dataset, options.dataset.pedal));
    return estimators;
}

void run(const Options& options) {
    const Dataset dataset = openDatasetWithWarnings(options.folder, options.dataset);
    const Evaluation evaluation =
        evaluate(dataset, makeEstimators(options, dataset), consoleJob("evaluating", options.quiet));
    printResult(options.json ? reportAsJson(evaluation, dataset, options.dataset, options.seed)
                             : reportAsText(evaluation, dataset, options.seed));
    if (!evaluation.failures.empty())
        throw CLI::RuntimeError(someFilesFailedStatus);
}

} // namespace

void addEvaluateCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("evaluate", "Score models or saved estimates on a dataset");
    command.add_option("DATASET", options->folder, "A folder of labelled recordings")->required();
    command.add_option("--model", options->models, "A model's name or file; repeat it to compare several")
        ->allow_extra_args(false);
    command
        .add_option("--estimates", options->estimates, "A folder of NAME.notes.csv, NAME.mid or NAME.f0.csv")
        ->allow_extra_args(false);
    command.add_flag("--json", options->json, "Print every score, and how it was made, as JSON");
    options->thresholds.addTo(command);
    options->curve.addTo(command);
    addSplitOption(command, options->dataset);
    addDatasetOptions(command, options->dataset);
    addSeedOption(command, options->seed)->description("Seed of the bootstrap intervals");
    addDeviceOption(command, options->device);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
