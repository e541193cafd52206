#include "batch.h"
#include "command.h"
#include "common_options.h"
#include "console.h"
#include "threshold_options.h"

#include "formats/label_tables.h"
#include "inference/pitch_tracking.h"
#include "model_library.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

namespace pitchlens::cli {
namespace {

struct Options {
    std::vector<std::string> inputs;
    std::string output;
    std::string model = defaultF0ModelName();
    std::string device;
    CurveOptions curve;
    Channel channel;
    bool force = false;
    bool quiet = false;
};

void run(const Options& options) {
    if (namesOneFile(options.inputs, options.output) && !hasEnding(options.output, ".csv"))
        throw Error(options.output, "end the name with .csv, or with / for a folder");
    const std::vector<BatchItem> items =
        planBatch(options.inputs, options.output, f0TableEnding, options.force);
    const auto model = loadF0Model(options.model, chooseDevice(options.device));
    runBatch(items, options.quiet, [&](const BatchItem& item, const Job& job) {
        PitchTracking tracking(item.input, *model, options.channel);
        std::int64_t voiced = 0;
        double duration = 0;
        streamF0Table(item.output, [&](const F0Sink& write) {
            const auto countAndWrite = [&](std::span<const F0Point> points) {
                voiced += std::ranges::count(points, true, &F0Point::voiced);
                write(points);
            };
            duration = tracking.decode(options.curve.forModel(*model), countAndWrite, job);
        });
        if (voiced == 0)
            printNotice(fmt::format("{}: no pitch was found, so all of {} is unvoiced", item.input.string(),
                                    item.output.string()));
        else if (!options.quiet)
            printNotice(fmt::format("{}: {:.1f} of {:.1f} s voiced", item.output.string(),
                                    std::min(duration, tracking.grid().seconds(voiced)), duration));
    });
}

} // namespace

void addF0Command(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand("f0", "Follow the pitch of one voice or instrument");
    addBatchOptions(*command, options->inputs, options->output);
    command->add_option("--model", options->model, "An f0 model's name or file")->capture_default_str();
    options->curve.addTo(*command);
    addChannelOption(*command, options->channel);
    addDeviceOption(*command, options->device);
    addForceOption(*command, options->force);
    addWorkOptions(*command, options->quiet);
    command->callback([options] { run(*options); });
}

} // namespace pitchlens::cli
