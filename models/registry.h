#pragma once

#include "dsp/filter_bank.h"
#include "inference/embedder.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "runs/recipe_description.h"
#include "training/device.h"

#include <filesystem>
#include <map>

namespace pitchlens {

struct ModelFile;

/// One kind of network, and what can be done with it. Each part but the name may be missing.
struct Architecture {
    std::string name; ///< as in a model file's metadata

    /// At most one of these. They throw Error if the file's settings or weights do not fit.
    std::function<std::unique_ptr<NoteModel>(const ModelFile&, Device)> makeNoteModel;
    std::function<std::unique_ptr<F0Model>(const ModelFile&, Device)> makeF0Model;

    /// The layers that give embeddings, the most telling first, and what makes one of them.
    std::vector<std::string> layers;
    std::function<Embedder(const ModelFile&, const std::string& layer, Device)> makeEmbedder;

    /// For a network that filters audio with learned taps.
    std::function<FilterBank(const ModelFile&)> filtersOf;

    /// By the ending of the file that they come in, what reads its authors' published weights.
    std::map<std::string, std::function<ModelFile(const std::filesystem::path&)>> converters;

    std::optional<RecipeDescription> recipe;
};

const std::vector<Architecture>& architectures();

/// Those of all architectures.
std::vector<RecipeDescription> recipes();

} // namespace pitchlens
