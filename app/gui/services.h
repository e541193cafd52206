#pragma once

#include "dsp/filter_bank.h"
#include "inference/embedder.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "playback/playback_stream.h"
#include "support/job.h"
#include "support/locations.h"

// What the window takes from the computer that it runs on. Tests put their own in its place.

namespace pitchlens {

/// Loading and importing run off the GUI thread, and throw Error.
struct ModelSource {
    std::function<std::vector<std::string>()> names; ///< of the note models, the default first
    std::function<std::shared_ptr<const NoteModel>(const std::string& name)> load;
    std::function<std::string(const std::filesystem::path& file)> import; ///< returns the new name
    std::function<std::vector<std::string>()> f0Names;
    std::function<std::shared_ptr<const F0Model>(const std::string& name)> loadF0;
    std::function<bool(const std::string& nameOrFile)> isF0;
    std::function<std::vector<std::string>()> embeddingNames;
    std::function<std::vector<std::string>(const std::string& nameOrFile)> layers;
    std::function<Embedder(const std::string& nameOrFile, const std::string& layer)> loadEmbedder;
    std::function<std::vector<std::string>()> filterNames;
    std::function<FilterBank(const std::string& nameOrFile)> loadFilters;
};

struct SoundOutput {
    int rate = 0;

    /// Plays until the job is stopped, telling the stream what has been heard. It has a thread to itself.
    std::function<void(PlaybackStream&, const Job&)> play;
};

struct Services {
    ModelSource models;
    std::function<SoundOutput()> findSoundOutput; ///< throws Error, saying why, if there is none
    std::filesystem::path cliProgram = programBeside("pitchlens-cli");
};

/// The model library's.
ModelSource installedModels();

/// The system's default device at this moment.
SoundOutput systemSoundOutput();

} // namespace pitchlens
