#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::padac {

RecipeDescription probeRecipe();

} // namespace pitchlens::padac
