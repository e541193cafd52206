#include "model_source.h"

#include "model_library.h"
#include "registry.h"
#include "training/trainer.h"

namespace pitchlens {
namespace {

std::vector<std::string> namesOfKind(const std::string& first, std::optional<ModelKind> kind) {
    std::vector<std::string> found;
    for (const ModelEntry& entry : listModels())
        if (!kind || kindOfModel(entry.name) == kind)
            found.insert(entry.name == first ? found.begin() : found.end(), entry.name);
    return found;
}

std::map<std::string, bool> shippedByName() {
    std::map<std::string, bool> found;
    for (const ModelEntry& entry : listModels())
        found[entry.name] = entry.shipped;
    return found;
}

bool learnsFilters(const std::string& recipe) {
    return std::ranges::any_of(architectures(), [&](const Architecture& model) {
        return model.filtersOf && model.recipe && model.recipe->name == recipe;
    });
}

ModelSource modelSource() {
    return {.names = [] { return namesOfKind(defaultModelName(), ModelKind::Notes); },
            .load = [](const std::string& name) { return loadNoteModel(name, chooseDevice("auto")); },
            .f0Names = [] { return namesOfKind(defaultF0ModelName(), ModelKind::F0); },
            .loadF0 = [](const std::string& name) { return loadF0Model(name, chooseDevice("auto")); },
            .isF0 = [](const std::string& name) { return kindOfModel(name) == ModelKind::F0; },
            .transcribes = [](const std::string& name) { return kindOfModel(name) != ModelKind::Embeddings; },
            .shippedByName = shippedByName,
            .import = [](const auto&... arguments) { return importModel(arguments...).name; },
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
            .mapFrames = mapFrames,
            .filterNames =
                [] {
                    std::vector<std::string> names = namesOfKind({}, {});
                    std::erase_if(names, std::not_fn(hasFilterBank));
                    return names;
                },
            .loadFilters = loadFilterBank,
            .recipes = recipes,
            .learnsFilters = learnsFilters,
            .startingSettings =
                [](const RecipeDescription& recipe, const std::string& preset, const std::string& init) {
                    return startingSettings(recipe, preset,
                                            init.empty() ? std::filesystem::path() : modelPath(init));
                },
            .canUseCuda = [] { return chooseDevice("auto").isCuda(); }};
}

} // namespace
} // namespace pitchlens

const pitchlens::ModelSource* pitchlensModels() {
    static const pitchlens::ModelSource source = pitchlens::modelSource();
    return &source;
}
