#include "command.h"
#include "common_options.h"
#include "console.h"

#include "experiments/experiment_runner.h"
#include "experiments/experiment_table.h"
#include "support/error.h"
#include "support/locations.h"
#include "support/text.h"
#include "training/device.h"

#include <fmt/ranges.h>

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    fs::path file;
    fs::path output;
    std::vector<std::string> inputs;
    std::string device;
    bool dryRun = false;
    bool json = false;
    bool quiet = false;
};

/// A misspelt option must show now, and not after hours of earlier steps.
void checkOptionNames(const Experiment& experiment, const CLI::App& app) {
    for (const StepDeclaration& step : experiment.steps)
        for (const auto& [key, words] : step.options)
            if (key != step.kind.operand &&
                !app.get_subcommand(std::string(step.kind.command))->get_option_no_throw("--" + key))
                throw Error(experiment.file, fmt::format("in the step '{}', {} has no option '{}'", step.name,
                                                         step.kind.command, key));
}

std::map<std::string, fs::path> parseInputs(const std::vector<std::string>& assignments) {
    std::map<std::string, fs::path> inputs;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos)
            throw CLI::ValidationError("--input", "expected NAME=PATH");
        inputs[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    return inputs;
}

void listSteps(const ExperimentPlan& plan) {
    for (const PlannedStep& step : plan.steps) {
        printNotice(fmt::format("{}: {}", step.isDone() ? "done " : "to do", step.title));
        printNotice(fmt::format("         {}", fmt::join(step.arguments, " ")));
    }
}

void run(const Options& options, const CLI::App& app) {
    const Experiment experiment = readExperiment(options.file);
    checkOptionNames(experiment, app);
    const fs::path folder = options.output.empty() ? options.file.stem().concat("-results") : options.output;
    const ExperimentPlan plan = planExperiment(experiment, folder, parseInputs(options.inputs));

    std::size_t undone = 0;
    if (!options.dryRun) {
        chooseDevice(options.device); // fails here and not in every step
        ExperimentSetup setup{programBeside("pitchlens-cli"), options.device, options.quiet};
        if (!options.quiet)
            setup.onStep = printNotice;
        undone = runExperiment(plan, setup, consoleJob("", true));
    } else if (!options.quiet) {
        listSteps(plan);
    }
    const ExperimentTable table = readExperimentTable(plan);
    printResult(options.json ? table.asJson() : table.asText());
    if (undone > 0)
        throw Error(options.file,
                    counted(undone, "step") + " could not be done; the same command tries again");
}

} // namespace

void addExperimentCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command =
        *app.add_subcommand("experiment", "Run a chain of steps over a grid, and print its table");
    command.add_option("FILE", options->file, "The experiment, in YAML")->required();
    command.add_option("-o,--output", options->output, "The folder of its results (default: NAME-results)");
    command.add_option("--input", options->inputs, "NAME=PATH, for an input that the file declares")
        ->allow_extra_args(false);
    command.add_flag("--dry-run", options->dryRun, "List the steps and print the table so far; run nothing");
    command.add_flag("--json", options->json, "Print the table as JSON");
    addDeviceOption(command, options->device);
    addWorkOptions(command, options->quiet);
    command.callback([options, &app] { run(*options, app); });
}

} // namespace pitchlens::cli
