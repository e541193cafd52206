#include "batch.h"
#include "command.h"
#include "common_options.h"
#include "console.h"
#include "threshold_options.h"

#include "formats/note_files.h"
#include "inference/transcription.h"
#include "model_library.h"
#include "music/tuning.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::vector<std::string> inputs;
    std::string output;
    std::string format;
    std::string model = defaultModelName();
    std::string device;
    ThresholdOptions thresholds;
    CurveOptions curve;
    Channel channel;
    bool force = false;
    bool quiet = false;
};

NoteFormat chooseFormat(const Options& options) {
    const std::optional<NoteFormat> asked = noteFormatNamed(options.format);
    if (!namesOneFile(options.inputs, options.output))
        return asked.value_or(NoteFormat::Midi);

    const std::filesystem::path output = options.output;
    const std::optional<NoteFormat> byEnding = noteFormatNamed(output.extension().string());
    if (asked && byEnding && asked != byEnding)
        throw Error(output, "its ending contradicts --format " + options.format);
    if (!asked && !byEnding)
        throw Error(output, "end the name with .mid, .csv or .jams, or with / for a folder");
    return asked ? *asked : *byEnding;
}

struct Transcriber {
    std::function<Transcription(const std::filesystem::path& audio, const Job&)> run;
    bool resolvesCents = true;
};

Transcriber chooseTranscriber(const Options& options) {
    const Device device = chooseDevice(options.device);
    if (kindOfModel(options.model) == ModelKind::F0) {
        if (const auto& [onset, sounding, shortest] = options.thresholds; onset || sounding || shortest)
            throw Error(options.model + " is an f0 model: its notes follow --voicing-threshold and --smooth");
        return {[&options, model = loadF0Model(options.model, device)](const auto& audio, const Job& job) {
            return transcribeSolo(audio, *model, options.channel, options.curve.forModel(*model), job);
        }};
    }
    const auto model = loadNoteModel(options.model, device);
    if (options.curve.voicing || options.curve.smooth)
        throw Error(options.model + " is a note model: --voicing-threshold and --smooth are for f0 models");
    return {[&options, model](const auto& audio, const Job& job) {
                return transcribe(audio, *model, options.channel, options.thresholds.forModel(*model), job);
            },
            model->decoderOptions().isFine};
}

void run(const Options& options) {
    const NoteFormat format = chooseFormat(options);
    const std::vector<BatchItem> items =
        planBatch(options.inputs, options.output, fileEnding(format), options.force);
    const Transcriber transcriber = chooseTranscriber(options);
    runBatch(items, options.quiet, [&](const BatchItem& item, const Job& job) {
        const auto [notes, duration] = transcriber.run(item.input, job);
        writeNotes(item.output, format, notes, duration);
        const std::string tuning =
            transcriber.resolvesCents ? ", " + describeTuning(estimateTuning(notes)) : "";
        if (notes.empty())
            printNotice(fmt::format("{}: no notes were found, so {} has none", item.input.string(),
                                    item.output.string()));
        else if (!options.quiet)
            printNotice(fmt::format("{}: {}{}", item.output.string(), counted(notes.size(), "note"), tuning));
    });
}

} // namespace

void addTranscribeCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand("transcribe", "Find the notes in recordings");
    addBatchOptions(*command, options->inputs, options->output);
    command->add_option("--format", options->format, "By default as the output's name says, else mid")
        ->check(CLI::IsMember({"mid", "csv", "jams"}, CLI::ignore_case));
    command
        ->add_option("--model", options->model, "A model's name or file; an f0 model gives one line of notes")
        ->capture_default_str();
    options->thresholds.addTo(*command);
    options->curve.addTo(*command);
    addChannelOption(*command, options->channel);
    addDeviceOption(*command, options->device);
    addForceOption(*command, options->force);
    addWorkOptions(*command, options->quiet);
    command->callback([options] { run(*options); });
}

} // namespace pitchlens::cli
