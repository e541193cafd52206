#include "model_library.h"

#include "registry.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "training/machine.h"
#include "training/model_file.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr std::string_view modelEnding = ".safetensors";
constexpr std::uintmax_t maxPublishedBytes = std::uintmax_t{1} << 30;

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

bool givesF0(const std::string& architecture) {
    const Architecture* found = findArchitecture(architecture);
    return found && found->makeF0Model;
}

/// `make` is one of Architecture's two.
auto makeModel(auto Architecture::* make, const ModelFile& model, const fs::path& file, Device device) try {
    const Architecture* found = findArchitecture(model.architecture);
    if (!found)
        throw Error(fmt::format("'{}' is not a kind of model that this Pitchlens knows", model.architecture));
    if (!(found->*make))
        throw Error(found->makeF0Model ? "this model gives a pitch curve, not notes"
                                       : "this model gives notes, not a pitch curve");
    for (const auto& [name, tensor] : model.tensors)
        if (!tensor.isfinite().all().template item<bool>())
            throw Error(fmt::format("the weights '{}' are damaged", name));
    return (found->*make)(model, device);
} catch (const Error& error) {
    throw Error(file, error.what());
}

auto loadModel(auto Architecture::* make, const std::string& nameOrFile, Device device) {
    // The runner gives each core a chunk of its own, which is faster than sharing each layer among them.
    torch::set_num_threads(1);
    keepFreedMemory();
    const fs::path file = modelPath(nameOrFile);
    return makeModel(make, loadModelFile(file), file, device);
}

ModelFile convertPublished(const Architecture& architecture, const fs::path& file) {
    const std::string bytes = readFile(file, maxPublishedBytes);
    try {
        return architecture.convertPublished(bytes);
    } catch (const Error& error) {
        throw Error(file, error.what());
    }
}

/// The model in a file of ours or of its authors, and the name that suits it: the architecture's only if it
/// can have no other weights.
std::pair<ModelFile, std::string> readForImport(const fs::path& file) {
    for (const Architecture& architecture : architectures())
        if (architecture.convertPublished && hasEnding(file, architecture.publishedEnding))
            return {convertPublished(architecture, file),
                    architecture.recipe ? file.stem().string() : architecture.name};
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

bool isF0Model(const std::string& nameOrFile) {
    const auto entry = findModel(nameOrFile);
    return givesF0(architectureOf(entry ? entry->file : fs::path(nameOrFile)));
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
    return loadModel(&Architecture::makeNoteModel, nameOrFile, device);
}

std::shared_ptr<const F0Model> loadF0Model(const std::string& nameOrFile, Device device) {
    return loadModel(&Architecture::makeF0Model, nameOrFile, device);
}

ModelEntry importModel(const fs::path& file, const std::string& name, bool replace) {
    const auto [model, naturalName] = readForImport(file);
    if (givesF0(model.architecture)) // only a model that works is kept
        makeModel(&Architecture::makeF0Model, model, file, {});
    else
        makeModel(&Architecture::makeNoteModel, model, file, {});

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
