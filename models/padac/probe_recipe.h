#pragma once

#include "training/recipe_description.h"

namespace pitchlens::padac {

RecipeDescription probeRecipe();

} // namespace pitchlens::padac
