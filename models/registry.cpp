#include "registry.h"

#include "basic_pitch/basic_pitch.h"
#include "filterbank/filterbank.h"
#include "harmonic/harmonic.h"
#include "melody/melody.h"
#include "padac/padac.h"
#include "pesto/pesto.h"

namespace pitchlens {

const std::vector<Architecture>& architectures() {
    static const std::vector<Architecture> all = {
        harmonic::architecture(),   basic_pitch::architecture(), melody::architecture(),
        pesto::architecture(),      padac::codecArchitecture(),  padac::probeArchitecture(),
        filterbank::architecture(),
    };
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
