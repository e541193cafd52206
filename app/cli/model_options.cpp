#include "model_options.h"

#include "common_options.h"

#include "inference/pitch_tracking.h"
#include "inference/transcription.h"
#include "model_library.h"
#include "music/solo_notes.h"
#include "support/error.h"

namespace pitchlens::cli {

void ModelOptions::addTo(CLI::App& command) {
    command
        .add_option("--model", model = defaultModelName(),
                    "A model's name or file; an f0 model gives one line of notes")
        ->capture_default_str();
    thresholds.addTo(command);
    curve.addTo(command);
    addChannelOption(command, channel);
    addDeviceOption(command, device);
}

Transcriber ModelOptions::transcriber() const {
    const std::string name =
        std::filesystem::is_regular_file(model) ? std::filesystem::absolute(model).string() : model;
    if (kindOfModel(model) == ModelKind::F0) {
        if (thresholds.onset || thresholds.sounding || thresholds.shortestNote)
            throw Error(model + " is an f0 model: its notes follow --voicing-threshold and --smooth");
        return {[this, name, loaded = loadF0Model(model, chooseDevice(device))](const auto& audio,
                                                                                const Job& job) {
            const F0Options options = curve.forModel(*loaded);
            const auto found = std::make_shared<F0Track>();
            const double duration =
                PitchTracking(audio, *loaded, channel).decode(options, appendingTo(*found), job);
            return Project{audio,
                           duration,
                           channel,
                           {.curveModel = name, .curveOptions = options, .isSolo = true},
                           std::make_shared<Notes>(soloNotes(*found)),
                           found};
        }};
    }
    const auto loaded = loadNoteModel(model, chooseDevice(device));
    if (curve.voicing || curve.smooth)
        throw Error(model + " is a note model: --voicing-threshold and --smooth are for f0 models");
    return {[this, name, loaded](const auto& audio, const Job& job) {
                const Thresholds chosen = thresholds.forModel(*loaded);
                Transcription found = transcribe(audio, *loaded, channel, chosen, job);
                return Project{audio,
                               found.duration,
                               channel,
                               {name, chosen},
                               std::make_shared<Notes>(std::move(found.notes))};
            },
            loaded->decoderOptions().isFine};
}

} // namespace pitchlens::cli
