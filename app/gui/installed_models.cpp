#include "services.h"

#include "model_library.h"

namespace pitchlens {
namespace {

std::vector<std::string> namesOfKind(const std::string& first, bool f0) {
    std::vector<std::string> found;
    for (const ModelEntry& entry : listModels())
        if (isF0Model(entry.name) == f0)
            found.insert(entry.name == first ? found.begin() : found.end(), entry.name);
    return found;
}

} // namespace

ModelSource installedModels() {
    return {.names = [] { return namesOfKind(defaultModelName(), false); },
            .load = [](const std::string& name) { return loadNoteModel(name, chooseDevice("auto")); },
            .import = [](const std::filesystem::path& file) { return importModel(file).name; },
            .f0Names = [] { return namesOfKind(defaultF0ModelName(), true); },
            .loadF0 = [](const std::string& name) { return loadF0Model(name, chooseDevice("auto")); },
            .isF0 = isF0Model};
}

} // namespace pitchlens
