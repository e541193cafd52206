#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::padac {

RecipeDescription codecRecipe();

} // namespace pitchlens::padac
