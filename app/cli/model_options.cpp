#include "model_options.h"

#include "common_options.h"

#include "model_library.h"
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
        const auto loaded = loadF0Model(model, chooseDevice(device));
        return {projectMaker(
            loaded, {.curveModel = name, .curveOptions = curve.forModel(*loaded), .isSolo = true}, channel)};
    }
    const auto loaded = loadNoteModel(model, chooseDevice(device));
    if (curve.voicing || curve.smooth)
        throw Error(model + " is a note model: --voicing-threshold and --smooth are for f0 models");
    return {projectMaker(loaded, {name, thresholds.forModel(*loaded)}, channel),
            loaded->decoderOptions().isFine};
}

} // namespace pitchlens::cli
