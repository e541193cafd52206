#pragma once

#include "training/recipe_description.h"

namespace pitchlens::padac {

RecipeDescription codecRecipe();

} // namespace pitchlens::padac
