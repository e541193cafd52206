#include "command.h"
#include "common_options.h"

#include "model_library.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::string file;
    std::string name;
    bool force = false;
    bool half = false;
};

void printModels() {
    constexpr std::array kindNames = {"notes", "f0", "codec"};
    const std::vector<ModelEntry> models = listModels();
    for (const auto& [name, file, shipped] : models)
        fmt::print("{:<20} {:<6} {:<9} {:<8} {}\n", name, kindNames[static_cast<int>(kindOfModel(name))],
                   shipped ? "shipped" : "imported",
                   name == defaultModelName() || name == defaultF0ModelName() ? "default" : "",
                   file.string());
    if (models.empty())
        fmt::print("No models are installed.\n");
}

} // namespace

void addModelsCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App* models = app.add_subcommand("models", "List, import and remove models");
    models->require_subcommand(0, 1)->callback([models] {
        if (models->get_subcommands().empty())
            printModels();
    });
    models->add_subcommand("list", "List the models (the default)")->callback(printModels);

    CLI::App* import = models->add_subcommand("import", "Copy a model into your data folder");
    import
        ->add_option("FILE", options->file,
                     "A Pitchlens .safetensors model, Basic Pitch's nmp.onnx, a PESTO .ckpt or DAC's weights")
        ->required();
    import->add_option("--name", options->name, "The name to choose it by");
    import->add_flag("--half", options->half, "Store the weights in float16, at half the size");
    addForceOption(*import, options->force);
    import->callback([options] {
        fmt::print("Imported {}\n",
                   importModel(options->file, options->name, options->force, options->half).name);
    });

    CLI::App* remove = models->add_subcommand("remove", "Delete an imported model");
    remove->add_option("NAME", options->name, "As listed")->required();
    remove->callback([options] {
        removeModel(options->name);
        fmt::print("Removed {}\n", options->name);
    });
}

} // namespace pitchlens::cli
