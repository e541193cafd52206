#include "services.h"

#include "model_library.h"

namespace pitchlens {
namespace {

std::vector<std::string> namesOfKind(const std::string& first, std::optional<ModelKind> kind) {
    std::vector<std::string> found;
    for (const ModelEntry& entry : listModels())
        if (!kind || kindOfModel(entry.name) == kind)
            found.insert(entry.name == first ? found.begin() : found.end(), entry.name);
    return found;
}

} // namespace

ModelSource installedModels() {
    return {.names = [] { return namesOfKind(defaultModelName(), ModelKind::Notes); },
            .load = [](const std::string& name) { return loadNoteModel(name, chooseDevice("auto")); },
            .import = [](const std::filesystem::path& file) { return importModel(file).name; },
            .f0Names = [] { return namesOfKind(defaultF0ModelName(), ModelKind::F0); },
            .loadF0 = [](const std::string& name) { return loadF0Model(name, chooseDevice("auto")); },
            .isF0 = [](const std::string& name) { return kindOfModel(name) == ModelKind::F0; },
            .embeddingNames =
                [] {
                    std::vector<std::string> names = namesOfKind(defaultCodecName(), {});
                    names.emplace_back(cqtName);
                    return names;
                },
            .layers = layersOfModel,
            .loadEmbedder =
                [](const std::string& name, const std::string& layer) {
                    return loadEmbedder(name, layer, chooseDevice("auto"));
                },
            .filterNames =
                [] {
                    std::vector<std::string> names = namesOfKind({}, {});
                    std::erase_if(names, std::not_fn(hasFilterBank));
                    return names;
                },
            .loadFilters = loadFilterBank};
}

} // namespace pitchlens
