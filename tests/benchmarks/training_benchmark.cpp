// training_benchmark padac|filterbank PRESET [KEY=VALUE]...: a training step on the CPU beside PyTorch, and
// for padac the encoder too. Its peer is DAC's own code, whose discriminators have one width and which has no
// conditioner.

#include "fixtures.h"
#include "timing.h"

#include "audio/audio_writer.h"
#include "filterbank/recipe.h"
#include "inference/chunked_runner.h"
#include "model_library.h"
#include "padac/codec_recipe.h"
#include "training/learner.h"
#include "training/machine.h"
#include "training/trainer.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    const std::string name = argc > 2 ? argv[1] : "";
    if (name != "padac" && name != "filterbank") {
        fmt::print(stderr, "usage: training_benchmark padac|filterbank PRESET [KEY=VALUE]...\n");
        return 2;
    }
    const bool isCodec = name == "padac";
    const RecipeDescription recipe = isCodec ? padac::codecRecipe() : filterbank::recipe();
    Settings settings = startingSettings(recipe, argv[2], {});
    if (isCodec)
        settings.apply({{"discriminator_width", 32}, {"optimiser", "adamw"}});
    for (const char* assignment : std::span(argv + 3, argc - 3))
        settings.assign(assignment);

    const Scratch folder;
    const Track track{.audio = folder / "take.wav", .loadNotes = [] { return Notes{{0, 10, 60}}; }};
    writeAudio(track.audio, renderTones(track.loadNotes(), 44100, 10), 44100);
    std::vector<std::pair<const char*, double>> times;
    {
        Learner learner(recipe, settings, 0, claimDevice({.device = "cpu"}));
        tuneForSteps();
        learner.recipe().prepare({{{.tracks = {track}}}}, {});
        const Batch batch = learner.loader(1)->next();
        times.emplace_back("a training step", bestOf(3, [&] { learner.step(batch, 1); }).wall);
        saveModelFile(folder / "model.safetensors", learner.model());
    }
    if (isCodec) {
        const Embedder encoder = loadEmbedder(folder / "model.safetensors");
        const auto encode = [&] {
            MonoReader audio(track.audio, encoder.grid.rate);
            runChunked(audio, encoder, [](auto) {});
        };
        times.emplace_back("encoding 10 s", bestOf(3, encode).wall);
    }

    const std::string json = settings.values().dump();
    const Outcome peer =
        isCodec ? runPeer("dac_reference.py", {"time", json}) : runPeer("time_onsets_and_frames.py", {json});
    for (int line = 0; const auto& [job, ours] : times) {
        const double theirs = peer.output.section('\n', line, line).toDouble();
        fmt::print("{:<16} {:7.3f} s{}\n", job, ours,
                   theirs > 0 ? fmt::format(" against {:.3f} s: {:.1f} times as fast", theirs, theirs / ours)
                              : "");
        ++line;
    }
}
