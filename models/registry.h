#pragma once

#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "training/device.h"
#include "training/recipe_description.h"

#include <filesystem>

namespace pitchlens {

struct ModelFile;

/// One kind of network, and what can be done with it. Each part but the name may be missing.
struct Architecture {
    std::string name; ///< as in a model file's metadata

    /// At most one of these. They throw Error if the file's settings or weights do not fit.
    std::function<std::unique_ptr<NoteModel>(const ModelFile&, Device)> makeNoteModel;
    std::function<std::unique_ptr<F0Model>(const ModelFile&, Device)> makeF0Model;

    /// Converts the bytes of its authors' published weights, which come in a file with this ending.
    std::string publishedEnding;
    std::function<ModelFile(std::string_view bytes)> convertPublished;

    std::optional<RecipeDescription> recipe;
};

const std::vector<Architecture>& architectures();

/// Those of all architectures.
std::vector<RecipeDescription> recipes();

} // namespace pitchlens
