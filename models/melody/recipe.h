#pragma once

#include "runs/recipe_description.h"

namespace pitchlens::melody {

RecipeDescription recipe();

} // namespace pitchlens::melody
