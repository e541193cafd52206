#pragma once

#include "dsp/filter_bank.h"
#include "inference/embedder.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "maps/frame_map.h"
#include "runs/recipe_description.h"

#include <map>

namespace pitchlens {

/// All that the window needs LibTorch for. Loading and importing run off the GUI thread, and throw Error.
struct ModelSource {
    std::function<std::vector<std::string>()> names; ///< of the note models, the default first
    std::function<std::shared_ptr<const NoteModel>(const std::string& name)> load;
    std::function<std::vector<std::string>()> f0Names;
    std::function<std::shared_ptr<const F0Model>(const std::string& name)> loadF0;
    std::function<bool(const std::string& nameOrFile)> isF0;
    std::function<bool(const std::string& nameOrFile)> transcribes; ///< a codec does not

    std::function<std::map<std::string, bool>()> shippedByName; ///< of all models
    /// Returns the new name, which is the natural one if `name` is empty.
    std::function<std::string(const std::filesystem::path& file, const std::string& name, bool replace)>
        import;

    std::function<std::vector<std::string>()> embeddingNames;
    std::function<std::vector<std::string>(const std::string& nameOrFile)> layers;
    std::function<Embedder(const std::string& nameOrFile, const std::string& layer)> loadEmbedder;
    std::function<decltype(pitchlens::mapFrames)> mapFrames;

    std::function<std::vector<std::string>()> filterNames;
    std::function<FilterBank(const std::string& nameOrFile)> loadFilters;

    std::function<std::vector<RecipeDescription>()> recipes;
    std::function<bool(const std::string& recipe)> learnsFilters;
    /// `init` names a model to start from. It and the preset may be empty.
    std::function<Settings(const RecipeDescription&, const std::string& preset, const std::string& init)>
        startingSettings;
    std::function<bool()> canUseCuda;
};

/// The model library's. The first call of any member loads LibTorch, which takes about 0.3 s.
ModelSource installedModels();

} // namespace pitchlens

/// The one entry to the module `models`.
extern "C" const pitchlens::ModelSource* pitchlensModels();
