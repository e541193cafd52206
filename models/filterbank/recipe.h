#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::filterbank {

RecipeDescription recipe();

} // namespace pitchlens::filterbank
