#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::harmonic {

/// The common settings that suit this network.
nlohmann::json optimiserDefaults();

RecipeDescription recipe();

} // namespace pitchlens::harmonic
