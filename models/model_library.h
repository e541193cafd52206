#pragma once

#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "training/device.h"

#include <filesystem>
#include <memory>

// The models that can be chosen by name: those shipped, and those in the user's data folder.

namespace pitchlens {

struct ModelEntry {
    std::string name;
    std::filesystem::path file;
    bool shipped = false;
};

/// Sorted by name. Quick: it loads no model.
std::vector<ModelEntry> listModels();

std::string defaultModelName();
std::string defaultF0ModelName();

/// Whether it gives a pitch curve, not notes. Quick, and false for what is no model.
bool isF0Model(const std::string& nameOrFile);

/// The file of the model with that name, or else the argument as a path. Throws Error for an unknown name.
std::filesystem::path modelPath(const std::string& nameOrFile);

/// They throw Error, saying what to do, if there is no such model of that kind or its file is damaged.
std::shared_ptr<const NoteModel> loadNoteModel(const std::string& nameOrFile, Device device = {});
std::shared_ptr<const F0Model> loadF0Model(const std::string& nameOrFile, Device device = {});

/// Adds one of our model files, or published weights that a model can convert, to the user's folder.
/// An empty `name` takes the natural one. Throws Error if the name is taken, unless `replace`.
ModelEntry importModel(const std::filesystem::path& file, const std::string& name = {}, bool replace = false);

void removeModel(const std::string& name);

} // namespace pitchlens
