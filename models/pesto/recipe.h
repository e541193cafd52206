#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::pesto {

RecipeDescription recipe();

} // namespace pitchlens::pesto
