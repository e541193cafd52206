#include "model_library.h"

namespace pitchlens {

std::string defaultModelName() {
    return "basic-pitch";
}

} // namespace pitchlens
