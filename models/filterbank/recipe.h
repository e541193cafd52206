#pragma once

#include "training/recipe_description.h"

namespace pitchlens::filterbank {

RecipeDescription recipe();

} // namespace pitchlens::filterbank
