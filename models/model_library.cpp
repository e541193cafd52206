#include "model_library.h"

#include "registry.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "training/machine.h"
#include "training/model_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr std::string_view modelEnding = ".safetensors";
constexpr const char* activationsLayer = "activations";

fs::path userModelFolder() {
    return userDataFolder() / "models";
}

std::optional<ModelEntry> findModel(const std::string& name) {
    for (ModelEntry& entry : listModels())
        if (entry.name == name)
            return std::move(entry);
    return std::nullopt;
}

[[noreturn]] void throwNoSuchModel(const std::string& name) {
    if (name == "basic-pitch")
        throw Error("the model basic-pitch is not installed: run packaging/install-basic-pitch");
    if (name == "mir-1k_g7" || name == "mir-1k")
        throw Error(fmt::format("the model {} is not installed: run packaging/install-pesto", name));
    throw Error(fmt::format("there is no model named '{}': `pitchlens-cli models` lists them", name));
}

const Architecture* findArchitecture(const std::string& name) {
    const auto found = std::ranges::find(architectures(), name, &Architecture::name);
    return found == architectures().end() ? nullptr : &*found;
}

const Architecture* architectureOfModel(const std::string& nameOrFile) {
    const auto entry = findModel(nameOrFile);
    return findArchitecture(architectureOf(entry ? entry->file : fs::path(nameOrFile)));
}

ModelKind kindOf(const Architecture& architecture) {
    if (architecture.makeNoteModel)
        return ModelKind::Notes;
    return architecture.makeF0Model ? ModelKind::F0 : ModelKind::Embeddings;
}

void requireKind(const Architecture& architecture, ModelKind wanted) {
    constexpr std::array gifts = {"notes", "a pitch curve"};
    if (kindOf(architecture) == ModelKind::Embeddings)
        throw Error("this codec gives only embeddings: the recipe 'probe' makes a note model of it");
    if (kindOf(architecture) != wanted)
        throw Error(fmt::format("this model gives {}, not {}", gifts[static_cast<int>(kindOf(architecture))],
                                gifts[static_cast<int>(wanted)]));
}

/// Calls `make` with the model's architecture and the model, and names the file in any failure.
auto makeModel(const ModelFile& model, const fs::path& file, const auto& make) try {
    const Architecture* found = findArchitecture(model.architecture);
    if (!found)
        throw Error(fmt::format("'{}' is not a kind of model that this Pitchlens knows", model.architecture));
    for (const auto& [name, tensor] : model.tensors)
        if (!tensor.isfinite().all().template item<bool>())
            throw Error(fmt::format("the weights '{}' are damaged", name));
    return make(*found, model);
} catch (const Error& error) {
    throw Error(file, error.what());
}

auto loadModel(const std::string& nameOrFile, const auto& make) {
    // The runner gives each core a chunk of its own, which is faster than sharing each layer among them.
    torch::set_num_threads(1);
    keepFreedMemory();
    const fs::path file = modelPath(nameOrFile);
    return makeModel(loadModelFile(file), file, make);
}

/// The model in a file of ours or of its authors, and the name that suits it: the architecture's only if it
/// can have no other weights.
std::pair<ModelFile, std::string> readForImport(const fs::path& file) {
    for (const Architecture& architecture : architectures()) {
        for (const auto& [ending, convert] : architecture.converters) {
            if (!hasEnding(file, ending) || !fs::is_regular_file(file) || !architectureOf(file).empty())
                continue;
            try {
                return {convert(file), architecture.recipe ? file.stem().string() : architecture.name};
            } catch (const Error& error) {
                throw Error(file, error.what());
            }
        }
    }
    return {loadModelFile(file), file.stem().string()};
}

} // namespace

std::vector<ModelEntry> listModels() {
    std::map<std::string, ModelEntry> byName;
    for (const bool shipped : {false, true}) {
        std::error_code absent;
        for (const auto& file :
             fs::directory_iterator(shipped ? resourceFolder() / "models" : userModelFolder(), absent))
            if (const std::string name = file.path().stem().string(); file.path().extension() == modelEnding)
                byName.try_emplace(name, name, file.path(), shipped);
    }
    std::vector<ModelEntry> entries;
    entries.reserve(byName.size());
    for (auto& [name, entry] : byName)
        entries.push_back(std::move(entry));
    return entries;
}

std::string defaultModelName() {
    return "harmonic";
}

std::string defaultF0ModelName() {
    return "melody";
}

std::string defaultCodecName() {
    return "pa-dac";
}

ModelKind kindOfModel(const std::string& nameOrFile) {
    const Architecture* found = architectureOfModel(nameOrFile);
    return found ? kindOf(*found) : ModelKind::Notes;
}

std::vector<std::string> layersOfModel(const std::string& nameOrFile) {
    if (nameOrFile == cqtName)
        return {"decibels"};
    const Architecture* found = architectureOfModel(nameOrFile);
    std::vector<std::string> layers = found ? found->layers : std::vector<std::string>();
    if (found && found->makeNoteModel)
        layers.emplace_back(activationsLayer);
    return layers;
}

fs::path modelPath(const std::string& nameOrFile) {
    if (const auto entry = findModel(nameOrFile))
        return entry->file;
    const fs::path path = nameOrFile;
    if (!path.has_extension() && !path.has_parent_path() && !fs::is_regular_file(path))
        throwNoSuchModel(nameOrFile);
    return path;
}

std::shared_ptr<const NoteModel> loadNoteModel(const std::string& nameOrFile, Device device) {
    return loadModel(nameOrFile, [device](const Architecture& architecture, const ModelFile& model) {
        requireKind(architecture, ModelKind::Notes);
        return architecture.makeNoteModel(model, device);
    });
}

std::shared_ptr<const F0Model> loadF0Model(const std::string& nameOrFile, Device device) {
    return loadModel(nameOrFile, [device](const Architecture& architecture, const ModelFile& model) {
        requireKind(architecture, ModelKind::F0);
        return architecture.makeF0Model(model, device);
    });
}

Embedder loadEmbedder(const std::string& nameOrFile, const std::string& layer, Device device) {
    const std::vector<std::string> layers = layersOfModel(nameOrFile);
    if (!layer.empty() && !layers.empty() && std::ranges::count(layers, layer) == 0)
        throw Error(
            fmt::format("{} has no layer '{}': choose {}", nameOrFile, layer, fmt::join(layers, " or ")));
    if (nameOrFile == cqtName)
        return cqtEmbedder();
    if (layer == activationsLayer)
        return activationEmbedder(loadNoteModel(nameOrFile, device));
    return loadModel(nameOrFile, [&](const Architecture& architecture, const ModelFile& model) {
        return architecture.makeEmbedder(model, layer.empty() ? architecture.layers.at(0) : layer, device);
    });
}

bool hasFilterBank(const std::string& nameOrFile) {
    const Architecture* found = architectureOfModel(nameOrFile);
    return found && found->filtersOf;
}

FilterBank loadFilterBank(const std::string& nameOrFile) {
    return loadModel(nameOrFile, [](const Architecture& architecture, const ModelFile& model) {
        if (!architecture.filtersOf)
            throw Error(
                fmt::format("a '{}' model has no filters to show: the recipe 'filterbank' trains them",
                            architecture.name));
        return architecture.filtersOf(model);
    });
}

ModelEntry importModel(const fs::path& file, const std::string& name, bool replace, bool halve) {
    auto [model, naturalName] = readForImport(file);
    for (auto& [key, tensor] : model.tensors)
        if (halve && tensor.is_floating_point() && tensor.dim() > 1)
            tensor = tensor.to(torch::kHalf);
    makeModel(model, file,
              [](const Architecture& architecture, const ModelFile& read) { // only one that works is kept
                  if (architecture.makeNoteModel)
                      architecture.makeNoteModel(read, {});
                  else
                      architecture.makeEmbedder(read, architecture.layers.at(0), {});
              });

    const std::string chosen = name.empty() ? naturalName : name;
    if (chosen.starts_with('.') || chosen.find_first_of("/\\") != std::string::npos)
        throw Error(fmt::format("'{}' cannot name a model: leave out slashes and a leading dot", chosen));
    const auto existing = findModel(chosen);
    if (existing && existing->shipped)
        throw Error(fmt::format("'{}' is the name of a shipped model: choose another with --name", chosen));
    if (existing && !replace)
        throw Error(fmt::format(
            "a model named '{}' exists: choose another --name, or replace it with --force", chosen));

    const ModelEntry entry{chosen, userModelFolder() / (chosen + std::string(modelEnding))};
    saveModelFile(entry.file, model);
    return entry;
}

void removeModel(const std::string& name) {
    const auto entry = findModel(name);
    if (!entry)
        throw Error(fmt::format("there is no model named '{}' to remove", name));
    if (entry->shipped)
        throw Error(fmt::format("'{}' ships with Pitchlens and cannot be removed", name));
    fs::remove(entry->file);
}

} // namespace pitchlens
