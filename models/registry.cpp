#include "registry.h"

// A line for each architecture: its namespace, and the function that returns it. Recipes are offered in this
// order.
// clang-format off
#define ARCHITECTURES(entry) \
    entry(harmonic, architecture) \
    entry(basic_pitch, architecture) \
    entry(melody, architecture) \
    entry(pesto, architecture) \
    entry(padac, codecArchitecture) \
    entry(padac, probeArchitecture) \
    entry(filterbank, architecture)

#define DECLARE(space, function) namespace space { Architecture function(); }
#define CALL(space, function) space::function(),
// clang-format on

namespace pitchlens {

ARCHITECTURES(DECLARE)

const std::vector<Architecture>& architectures() {
    static const std::vector<Architecture> all = {ARCHITECTURES(CALL)};
    return all;
}

std::vector<RecipeDescription> recipes() {
    std::vector<RecipeDescription> all;
    for (const Architecture& architecture : architectures())
        if (architecture.recipe)
            all.push_back(*architecture.recipe);
    return all;
}

} // namespace pitchlens
