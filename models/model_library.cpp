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
    throw Error(fmt::format("there is no model named '{}': `pitchlens-cli models` lists them", name));
}

std::unique_ptr<NoteModel> makeNoteModel(const ModelFile& model, const fs::path& file, Device device) try {
    const auto found = std::ranges::find(architectures(), model.architecture, &Architecture::name);
    if (found == architectures().end() || !found->makeNoteModel)
        throw Error(
            fmt::format("'{}' is not a kind of note model that this Pitchlens knows", model.architecture));
    for (const auto& [name, tensor] : model.tensors)
        if (!tensor.isfinite().all().item<bool>())
            throw Error(fmt::format("the weights '{}' are damaged", name));
    return found->makeNoteModel(model, device);
} catch (const Error& error) {
    throw Error(file, error.what());
}

ModelFile convertPublished(const Architecture& architecture, const fs::path& file) {
    const std::string bytes = readFile(file, maxPublishedBytes);
    try {
        return architecture.convertPublished(bytes);
    } catch (const Error& error) {
        throw Error(file, error.what());
    }
}

/// The model in a file of ours or of its authors, and the name that suits it.
std::pair<ModelFile, std::string> readForImport(const fs::path& file) {
    for (const Architecture& architecture : architectures())
        if (architecture.convertPublished && hasEnding(file, architecture.publishedEnding))
            return {convertPublished(architecture, file), architecture.name};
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

fs::path modelPath(const std::string& nameOrFile) {
    if (const auto entry = findModel(nameOrFile))
        return entry->file;
    const fs::path path = nameOrFile;
    if (!path.has_extension() && !path.has_parent_path() && !fs::is_regular_file(path))
        throwNoSuchModel(nameOrFile);
    return path;
}

std::shared_ptr<const NoteModel> loadNoteModel(const std::string& nameOrFile, Device device) {
    // The runner gives each core a chunk of its own, which is faster than sharing each layer among them.
    torch::set_num_threads(1);
    keepFreedMemory();
    const fs::path file = modelPath(nameOrFile);
    return makeNoteModel(loadModelFile(file), file, device);
}

ModelEntry importModel(const fs::path& file, const std::string& name, bool replace) {
    const auto [model, naturalName] = readForImport(file);
    makeNoteModel(model, file, {}); // only a model that works is kept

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
