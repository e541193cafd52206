#include "command.h"
#include "common_options.h"
#include "console.h"
#include "dataset_options.h"

#include "embedding/frame_embedding.h"
#include "embedding/frame_sources.h"
#include "maps/frame_map.h"
#include "model_library.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    fs::path source;
    fs::path output;
    std::string model = defaultCodecName();
    std::string layer;
    std::string method = "tsne";
    double perplexity = MapOptions().perplexity;
    SampleOptions sample;
    DatasetOptions dataset;
    std::string device;
    bool force = false;
    bool quiet = false;
};

/// The table first, if there is one.
std::vector<fs::path> outputsOf(const Options& options) {
    if (hasEnding(options.output, ".csv"))
        return {options.output};
    if (!hasEnding(options.output, ".npy"))
        throw Error(options.output,
                    "end the name with .csv for a map, or with .npy for the embeddings themselves");
    if (fs::is_directory(options.source))
        return {fs::path(options.output).replace_extension(".frames.csv"), options.output,
                timesFileOf(options.output)};
    return {options.output, timesFileOf(options.output)};
}

void run(const Options& options) {
    const std::vector<fs::path> outputs = outputsOf(options);
    for (const fs::path& output : outputs)
        refuseExisting(output, options.force);
    const Device device = chooseDevice(options.device);
    const Embedder embedder = loadEmbedder(options.model, options.layer, device);
    const Job job = consoleJob("embedding", options.quiet);
    const Channel channel = options.dataset.channel.value_or(Channel());
    const bool isRaw = outputs.size() > 1;
    if (isRaw && !fs::is_directory(options.source))
        return exportRecording(options.output, options.source, channel, embedder, job);

    const Dataset dataset =
        fs::is_directory(options.source)
            ? openDatasetWithWarnings(options.source, options.dataset)
            : modelLabelledRecording(options.source, channel, *loadNoteModel(defaultModelName(), device),
                                     consoleJob("labelling", options.quiet));
    const FrameSample sample = sampleFrames(dataset, options.sample, job);
    FrameMap map;
    if (isRaw)
        exportSample(options.output, sample, embedder, job);
    else
        map = mapFrames(sample, embedder, {options.method == "tsne", options.perplexity, options.sample.seed},
                        job);
    writeFile(outputs[0], formatPoints(sample, map.places));
    clearProgress();
    printResult(fmt::format("{} frames{}{}\n", sample.moments.size(),
                            sample.isModelLabelled ? ", model-labelled" : "",
                            map.purity ? fmt::format(", pitch purity {:.1f} %", 100 * *map.purity) : ""));
}

} // namespace

void addEmbedCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("embed", "Map a model's frame embeddings, or export them");
    command.add_option("DATASET|AUDIO", options->source, "Where the frames come from")->required();
    command
        .add_option("-o,--output", options->output,
                    "A .csv file for a map, or a .npy file for the embeddings")
        ->required();
    command.add_option("--model", options->model, "A model's name or file, or cqt")->capture_default_str();
    command.add_option("--layer", options->layer,
                       "Such as latent, quantised, hidden or activations (default: the model's first)");
    command.add_option("--method", options->method, "How the map is made")
        ->check(CLI::IsMember({"tsne", "pca"}))
        ->capture_default_str();
    command.add_option("--perplexity", options->perplexity, "Of t-SNE")
        ->check(CLI::Range(double{MapOptions::lowestPerplexity}, double{MapOptions::highestPerplexity}))
        ->capture_default_str();
    command
        .add_option("--frames", options->sample.frames,
                    "Most frames to take; a recording's .npy has them all")
        ->check(CLI::Range(10, SampleOptions::mostFrames))
        ->capture_default_str();
    command.add_flag("--monophonic", options->sample.monophonic,
                     "Only frames in which exactly one note sounds");
    command.add_option("--pitches", options->sample.pitches, "Only the so many commonest pitches")
        ->check(CLI::Range(1, 128));
    addSeedOption(command, options->sample.seed);
    addSplitOption(command, options->dataset);
    addDatasetOptions(command, options->dataset);
    addDeviceOption(command, options->device);
    addForceOption(command, options->force);
    addWorkOptions(command, options->quiet);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
