#pragma once

#include "training/recipe_description.h"

namespace pitchlens::melody {

RecipeDescription recipe();

} // namespace pitchlens::melody
