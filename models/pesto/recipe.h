#pragma once

#include "training/recipe_description.h"

namespace pitchlens::pesto {

RecipeDescription recipe();

} // namespace pitchlens::pesto
