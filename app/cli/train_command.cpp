#include "command.h"
#include "common_options.h"
#include "console.h"
#include "dataset_options.h"

#include "model_library.h"
#include "registry.h"
#include "support/error.h"
#include "training/device_check.h"
#include "training/trainer.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    std::string recipe;
    std::vector<fs::path> data;
    std::vector<fs::path> validation;
    fs::path run;
    std::string preset;
    std::vector<std::string> assignments;
    std::string init;
    std::uint64_t seed = 0;
    std::string device;
    DatasetOptions dataset;
    std::optional<double> timeLimit;
    bool resume = false;
    bool force = false;
    bool quiet = false;
    bool listSettings = false;
    bool checkDevice = false;
};

RecipeDescription findRecipe(const std::string& name) {
    std::vector<std::string> names;
    for (const RecipeDescription& recipe : recipes()) {
        if (recipe.name == name)
            return recipe;
        names.push_back(recipe.name);
    }
    throw Error(fmt::format("{}: choose one of {}",
                            name.empty() ? "no recipe" : "unknown recipe '" + name + "'",
                            fmt::join(names, ", ")));
}

fs::path findModel(const std::string& nameOrFile) {
    for (const ModelEntry& model : listModels())
        if (model.name == nameOrFile)
            return fs::weakly_canonical(model.file);
    return fs::weakly_canonical(fs::absolute(nameOrFile));
}

std::vector<fs::path> absolutePaths(std::vector<fs::path> paths) {
    for (fs::path& path : paths)
        path = fs::weakly_canonical(fs::absolute(path));
    return paths;
}

/// Lays the options that were given over a saved configuration, or over the defaults.
RunConfig configure(const CLI::App& command, const Options& options, const RecipeDescription& recipe,
                    const std::optional<RunConfig>& saved) {
    RunConfig config = saved.value_or(RunConfig());
    const auto take = [&command]<typename Value>(const char* option, Value& field) {
        if (command.count(option) > 0)
            field = command[option]->as<Value>();
    };
    config.recipe = recipe.name;
    take("--preset", config.preset);
    take("--seed", config.seed);
    take("--device", config.device);
    take("--threads", config.threads);
    take("--split", config.choices.split);
    take("--channel", config.choices.channel);
    take("--columns", config.choices.columns);
    take("--split-seed", config.choices.splitSeed);
    if (command.count("--no-pedal") > 0)
        config.choices.pedal = false;
    if (!options.data.empty())
        config.data = absolutePaths(options.data);
    if (!options.validation.empty())
        config.validation = absolutePaths(options.validation);
    if (!options.init.empty())
        config.init = findModel(options.init);

    Settings settings =
        saved ? defaultSettings(recipe) : startingSettings(recipe, config.preset, config.init);
    if (saved && saved->recipe == recipe.name)
        settings.apply(saved->settings);
    for (const std::string& assignment : options.assignments)
        settings.assign(assignment);
    config.settings = settings.values();
    return config;
}

void printSettings(const RecipeDescription& recipe, const RunConfig& config) {
    fmt::print("{}: {}\n\n", recipe.name, recipe.summary);
    const Settings defaults = defaultSettings(recipe);
    for (const Setting& setting : defaults.declared())
        fmt::print("{:<30} {}\n{:<30} ({})\n",
                   setting.name + "=" + settingText(config.settings.at(setting.name)), setting.help, "",
                   setting.allowedValues());
    const nlohmann::json presets = recipePresets(recipe);
    std::vector<std::string> names;
    for (const auto& preset : presets.items())
        names.push_back(preset.key());
    if (!names.empty())
        fmt::print("\nPresets: {}\n", fmt::join(names, ", "));
}

void printDeviceCheck(const DeviceCheck& check) {
    fmt::print("{}\n{:<32}{:>12}{:>15}\n", check.learner, "error against the CPU", "in float32",
               "as configured");
    for (const auto& [name, error] : check.inFloat32)
        fmt::print("{:<32}{:>12.1e}{:>15.1e}\n", name, error, check.asConfigured.at(name));
    fmt::print("a step takes {:.1f} ms\n", 1000 * check.secondsPerStep);
    if (!check.agrees())
        throw Error(fmt::format("the device disagrees with the CPU: errors in float32 must be at most {}",
                                DeviceCheck::tolerance));
}

void runTrain(const CLI::App& command, const Options& options) {
    const RunFolder folder{options.run};
    const std::optional<RunConfig> saved = options.resume ? folder.config() : std::nullopt;
    if (options.resume && !saved && options.data.empty())
        throw Error(folder.path, "holds no run to resume");
    const RecipeDescription recipe =
        findRecipe(saved && options.recipe.empty() ? saved->recipe : options.recipe);
    const RunConfig config = configure(command, options, recipe, saved);
    if (options.listSettings)
        return printSettings(recipe, config);
    if (config.data.empty())
        throw CLI::RequiredError("--data");
    const Job job = consoleJob("training " + recipe.name, options.quiet);
    if (options.checkDevice) {
        const DeviceCheck check = checkDevice(recipe, config, job);
        clearProgress();
        return printDeviceCheck(check);
    }
    if (options.run.empty())
        throw CLI::RequiredError("--run");

    TrainingRequest request{.config = config, .folder = folder, .timeLimit = options.timeLimit};
    if (options.resume || options.force)
        request.existing = options.resume ? ExistingRun::Resume : ExistingRun::Replace;
    if (!options.quiet)
        request.onNotice = printNotice;
    if (train(recipe, request, job).state == RunState::Stopped)
        throw Cancelled();
}

} // namespace

void addTrainCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("train", "Train a model, or go on with a run");
    command.add_option("recipe", options->recipe, "What to train, such as harmonic");
    command.add_option("--data", options->data, "Datasets to train on");
    command.add_option("--validate", options->validation,
                       "Datasets to validate on, whole (default: the validation splits of --data)");
    CLI::Option* run = command.add_option("--run", options->run, "The run's folder");
    command.add_option("--preset", options->preset, "A size, such as tiny, small or full");
    command.add_option("--set", options->assignments, "KEY=VALUE, for a setting");
    command.add_flag("--settings", options->listSettings, "List the recipe's settings and presets, and stop");
    command.add_option("--init", options->init, "A model to fine-tune, by name or file");
    command.add_option("--time-limit", options->timeLimit, "Seconds after which to save and stop")
        ->check(CLI::PositiveNumber);
    command.add_flag("--check-device", options->checkDevice,
                     "Compare one batch with the CPU's results, time a step, and stop");
    addForceOption(command, options->force);
    command.add_flag("--resume", options->resume, "Go on with the folder's run, if it has one")
        ->needs(run)
        ->excludes("--force");
    addDatasetOptions(command, options->dataset);
    addSplitOption(command, options->dataset);
    command.get_option("--split")->description(
        "What to train on: train (the default), validation, test or all");
    addSeedOption(command, options->seed);
    addDeviceOption(command, options->device);
    addWorkOptions(command, options->quiet);
    command.callback([&command, options] { runTrain(command, *options); });
}

} // namespace pitchlens::cli
