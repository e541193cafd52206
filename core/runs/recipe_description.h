#pragma once

#include "runs/settings.h"

#include <functional>
#include <memory>

namespace pitchlens {

class Recipe;

/// What commands and forms know of a recipe, without LibTorch.
struct RecipeDescription {
    std::string name; ///< also the architecture of the models that it writes
    std::string summary;
    std::vector<Setting> settings; ///< its own; the engine adds the common ones

    /// Other defaults for common settings, such as {{"rate", 4e-3}}.
    nlohmann::json commonDefaults = nlohmann::json::object();

    std::string bestScore; ///< the validation score that picks the best model
    bool lowerIsBetter = false;

    /// Another architecture from whose models a run may start, taking the weights that it does not train.
    std::string buildsOn;

    /// Builds the networks on the CPU. LibTorch's generator has been seeded.
    std::function<std::unique_ptr<Recipe>(const Settings&)> make;
};

/// The common settings and the recipe's own, at the recipe's defaults.
Settings defaultSettings(const RecipeDescription& recipe);

/// An object of presets by name, each an object of settings: resources/presets/RECIPE.json, if there is one.
nlohmann::json recipePresets(const RecipeDescription& recipe);

} // namespace pitchlens
