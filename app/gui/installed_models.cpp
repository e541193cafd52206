#include "services.h"

#include "model_library.h"

namespace pitchlens {

ModelSource installedModels() {
    const auto names = [] {
        std::vector<std::string> found;
        for (const ModelEntry& entry : listModels())
            found.insert(entry.name == defaultModelName() ? found.begin() : found.end(), entry.name);
        return found;
    };
    return {names, [](const std::string& name) { return loadNoteModel(name, chooseDevice("auto")); },
            [](const std::filesystem::path& file) { return importModel(file).name; }};
}

} // namespace pitchlens
