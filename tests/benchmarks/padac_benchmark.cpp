// padac_benchmark PRESET [KEY=VALUE]...: a training step and the encoder on the CPU, beside the authors'
// PyTorch code. Their discriminators have one width, so the step has it too; only ours trains a conditioner.

#include "fixtures.h"
#include "timing.h"

#include "audio/audio_writer.h"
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
    if (argc < 2) {
        fmt::print(stderr, "usage: padac_benchmark PRESET [KEY=VALUE]...\n");
        return 2;
    }
    const RecipeDescription recipe = padac::codecRecipe();
    Settings settings = startingSettings(recipe, argv[1], {});
    settings.apply({{"discriminator_width", 32}, {"optimiser", "adamw"}});
    for (const char* assignment : std::span(argv + 2, argc - 2))
        settings.assign(assignment);

    const Scratch folder;
    const Notes notes = {{0, 10, 60}};
    const int rate = settings.integer("sample_rate");
    writeAudio(folder / "take.wav", renderTones(notes, rate, 10), rate);
    std::array<double, 2> ours{};
    {
        Learner learner(recipe, settings, 0, claimDevice({.device = "cpu"}));
        tuneForSteps();
        learner.recipe().prepare(
            {{{.tracks = {{.audio = folder / "take.wav", .loadNotes = [&] { return Notes(notes); }}}}}}, {});
        const Batch batch = learner.loader(1)->next();
        ours[0] = bestOf(3, [&] { learner.step(batch, 1); }).wall;
        saveModelFile(folder / "codec.safetensors", learner.model());
    }
    const Embedder encoder = loadEmbedder(folder / "codec.safetensors");
    ours[1] = bestOf(3, [&] {
                  MonoReader audio(folder / "take.wav", rate);
                  runChunked(audio, encoder, [](auto) {});
              }).wall;

    const QStringList lines =
        hasPeers("audiotools")
            ? runPeer("dac_reference.py", {"time", settings.values().dump()}).output.split('\n')
            : QStringList();
    for (int job = 0; const char* name : {"a training step", "encoding 10 s"}) {
        const double theirs = lines.value(job).toDouble();
        fmt::print("{:<16} {:7.3f} s{}\n", name, ours[job],
                   theirs > 0
                       ? fmt::format(" against {:.3f} s: {:.1f} times as fast", theirs, theirs / ours[job])
                       : "");
        ++job;
    }
}
