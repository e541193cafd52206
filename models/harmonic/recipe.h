#pragma once

#include "training/recipe_description.h"

namespace pitchlens::harmonic {

RecipeDescription recipe();

} // namespace pitchlens::harmonic
