#include "runs/recipe_description.h"

#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"

namespace pitchlens {
namespace {

std::vector<Setting> commonSettings() {
    constexpr double mostSteps = 1e9;
    return {
        Setting::integer("steps", 1000, 1, mostSteps, "Updates in the whole run"),
        Setting::integer("batch", 8, 1, 65536, "Examples in a step, over all processes"),
        Setting::choice("optimiser", "adamw", {"adamw", "adam", "sgd", "muon"}, "The rule of an update"),
        Setting::number("rate", 1e-3, 0, 10, "Learning rate at its peak"),
        Setting::number("beta1", 0.9, 0, 0.9999,
                        "Memory of the gradient's mean; the momentum of sgd and muon"),
        Setting::number("beta2", 0.999, 0, 0.999999, "Memory of the gradient's square"),
        Setting::number("weight_decay", 0, 0, 10,
                        "Decay of all weights; adamw and muon keep it out of the gradient"),
        Setting::number("clip", 0, 0, 1e9, "Largest norm of the gradient; 0 for no limit"),
        Setting::choice("schedule", "cosine", {"constant", "cosine", "exponential", "trapezoid"},
                        "How the rate falls after the warm-up"),
        Setting::integer("warmup", 0, 0, mostSteps, "Steps in which the rate rises to its peak"),
        Setting::number("final_rate", 0, 0, 1, "Share of the peak at which cosine and trapezoid end"),
        Setting::number("cooldown", 0.2, 0, 1, "Share of the steps in which trapezoid falls"),
        Setting::number("step_factor", 0.9999, 0, 1, "What exponential multiplies the rate by at each step"),
        Setting::choice("precision", "auto", {"auto", "float32", "bfloat16"},
                        "Of convolutions and products; auto takes bfloat16 where it is fast"),
        Setting::number("average", 0, 0, 0.999999, "Memory of the moving average of the weights; 0 for none"),
        Setting::integer("log_every", 20, 1, mostSteps, "Steps between lines of metrics"),
        Setting::integer("validate_every", 500, 0, mostSteps,
                         "Steps between validations; 0 for the end only"),
        Setting::integer("snapshot_every", 0, 0, mostSteps, "Steps between models that are kept; 0 for none"),
        Setting::number("checkpoint_seconds", 60, 0, 1e6,
                        "Time after which a line of metrics brings a checkpoint"),
    };
}

} // namespace

Settings defaultSettings(const RecipeDescription& recipe) {
    Settings common(commonSettings());
    common.apply(recipe.commonDefaults);
    std::vector<Setting> all = common.declared();
    for (Setting& setting : all)
        setting.fallback = common.values().at(setting.name);
    all.insert(all.end(), recipe.settings.begin(), recipe.settings.end());
    return Settings(std::move(all));
}

nlohmann::json recipePresets(const RecipeDescription& recipe) {
    const std::filesystem::path file = resourceFolder() / "presets" / (recipe.name + ".json");
    if (!std::filesystem::exists(file))
        return nlohmann::json::object();
    auto presets = nlohmann::json::parse(readFile(file, 1 << 20), nullptr, false);
    if (!presets.is_object())
        throw Error(file, "not a JSON object of presets");
    return presets;
}

} // namespace pitchlens
