#pragma once

#include "dsp/filter_bank.h"
#include "inference/embedder.h"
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
std::string defaultCodecName();

enum class ModelKind { Notes, F0, Embeddings };

/// What it gives. Quick; what is no model counts as Notes, so that loading it explains.
ModelKind kindOfModel(const std::string& nameOrFile);

/// What loadEmbedder() takes in place of a model for the plain constant-Q transform.
constexpr const char* cqtName = "cqt";

/// The layers that give embeddings, the usual one first. Quick, and empty for what is no model.
std::vector<std::string> layersOfModel(const std::string& nameOrFile);

/// The file of the model with that name, or else the argument as a path. Throws Error for an unknown name.
std::filesystem::path modelPath(const std::string& nameOrFile);

/// They throw Error, saying what to do, if there is no such model of that kind or its file is damaged.
std::shared_ptr<const NoteModel> loadNoteModel(const std::string& nameOrFile, Device device = {});
std::shared_ptr<const F0Model> loadF0Model(const std::string& nameOrFile, Device device = {});

/// An empty `layer` takes the usual one.
Embedder loadEmbedder(const std::string& nameOrFile, const std::string& layer = {}, Device device = {});

/// Whether its architecture has filters. Quick.
bool hasFilterBank(const std::string& nameOrFile);
FilterBank loadFilterBank(const std::string& nameOrFile);

/// Adds one of our model files, or published weights that a model can convert, to the user's folder.
/// An empty `name` takes the natural one. Throws Error if the name is taken, unless `replace`.
/// With `halve`, the weights are stored in float16.
ModelEntry importModel(const std::filesystem::path& file, const std::string& name = {}, bool replace = false,
                       bool halve = false);

void removeModel(const std::string& name);

} // namespace pitchlens
