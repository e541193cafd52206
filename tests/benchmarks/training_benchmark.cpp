// A training step on the CPU beside PyTorch, with the same optimiser, and inference for the models that have
// no program as a peer. PA-DAC's peer is DAC's own code, whose discriminators have one width and which has no
// conditioner. Settings may follow the preset, as KEY=VALUE.

#include "report.h"

#include "audio/audio_writer.h"
#include "inference/chunked_runner.h"
#include "inference/transcription.h"
#include "model_library.h"
#include "registry.h"
#include "training/learner.h"
#include "training/machine.h"
#include "training/trainer.h"

#include <malloc.h>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

struct Match {
    const char* script;
    const char* peer;
    nlohmann::json settings;
    int heardSeconds = 0; ///< of inference, for each example in the batch
};

Match matchFor(const std::string& recipe) {
    if (recipe == "padac")
        return {"dac_reference.py",
                "descript-audio-codec",
                {{"optimiser", "adamw"}, {"discriminator_width", 32}},
                3};
    if (recipe == "filterbank")
        return {"time_onsets_and_frames.py", "PyTorch", {{"optimiser", "adam"}}, 30};
    if (recipe == "pesto")
        return {"time_pesto_step.py", "pesto", {{"optimiser", "adam"}}};
    return {"time_harmonic_step.py", "PyTorch", {{"optimiser", "adamw"}}};
}

Track toneIn(const std::filesystem::path& file, int seconds) {
    Notes notes{{0, 1.0 * seconds, 69}};
    writeAudio(file, renderTones(notes, 44100, seconds), 44100);
    return {.audio = file,
            .loadNotes = [notes] { return notes; },
            .loadF0 =
                [seconds] {
                    F0Track curve;
                    for (int point = 0; point < 100 * seconds; ++point)
                        curve.push_back({point / 100.0, 440, 1, true});
                    return curve;
                }};
}

Cost costOfInference(const std::string& recipe, const std::filesystem::path& model, const Track& track) {
    if (recipe == "filterbank")
        return costOf([&, loaded = loadNoteModel(model)] { transcribe(track.audio, *loaded); });
    return costOf([&, encoder = loadEmbedder(model)] {
        MonoReader audio(track.audio, encoder.grid.rate);
        runChunked(audio, encoder, [](auto) {});
    });
}

void benchmark(const Command& arguments) {
    const std::string& name = arguments[0];
    const std::vector<RecipeDescription> all = recipes();
    const auto recipe = std::ranges::find(all, name, &RecipeDescription::name);
    if (recipe == all.end() || !recipe->buildsOn.empty())
        throw Error("choose harmonic, melody, pesto, padac or filterbank");
    const Match match = matchFor(name);
    Settings settings = startingSettings(*recipe, arguments[1], {});
    settings.apply(match.settings);
    for (const std::string& assignment : std::span(arguments).subspan(2))
        settings.assign(assignment);
    const int batchSize = static_cast<int>(settings.integer("batch"));
    const int heard = match.heardSeconds * batchSize;

    const Scratch folder;
    folder.useAsHome();
    Cost inference;
    Cost step;
    {
        Learner learner(*recipe, settings, 0, Device{});
        if (heard > 0) { // first, while its memory can be told from training's
            saveModelFile(folder / "model.safetensors", learner.model());
            inference =
                costOfInference(name, folder / "model.safetensors", toneIn(folder / "heard.wav", heard));
        }
        claimDevice({.device = "cpu"}); // loading a model has left LibTorch with one thread
        tuneForSteps();
        learner.recipe().prepare({{{.tracks = {toneIn(folder / "take.wav", 10)}}}}, {});
        const Batch batch = learner.loader(1)->next();
        step = costOf([&] { learner.step(batch, 1); });
    }

    malloc_trim(0); // the peer needs the room

    nlohmann::json forPeer = settings.values();
    forPeer.update({{"recipe", name}, {"heard", heard}});
    report(fmt::format("a step of {} {}, batch {}", name, arguments[1], batchSize), step, match.peer,
           Peer(match.script, {"step", forPeer.dump()}).cost("step"));
    if (heard > 0)
        report(fmt::format("inference of {} {}, {} s", name, arguments[1], heard), inference, match.peer,
               Peer(match.script, {"inference", forPeer.dump()}).cost("inference"));
}

} // namespace

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "RECIPE PRESET", benchmark);
}
