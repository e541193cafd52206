#include "command.h"
#include "common_options.h"
#include "console.h"

#include "formats/filter_tables.h"
#include "model_library.h"
#include "runs/run_folder.h"
#include "support/error.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace pitchlens::cli {
namespace {

struct Options {
    std::string source;
    fs::path output;
    std::string table = "measures";
    std::optional<std::int64_t> step;
    bool force = false;
};

std::string modelOf(const Options& options) {
    const RunFolder run{options.source};
    if (!fs::exists(run.configFile())) {
        if (options.step)
            throw Error(options.source, "is no run folder, so it has no steps");
        return options.source;
    }
    if (!options.step)
        return run.latestModel().string();
    std::vector<std::int64_t> steps;
    for (const auto& [step, file] : run.snapshots()) {
        if (step == *options.step)
            return file.string();
        steps.push_back(step);
    }
    throw Error(options.source, fmt::format("has no model of step {}; it has those of [{}]", *options.step,
                                            fmt::join(steps, ", ")));
}

void run(const Options& options) {
    refuseExisting(options.output, options.force);
    const BankAnalysis analysis = analyseBank(loadFilterBank(modelOf(options)));
    if (!options.output.empty())
        writeFilterTable(options.output, analysis,
                         static_cast<FilterTable>(std::ranges::find(filterTableNames, options.table) -
                                                  filterTableNames.begin()));
    printResult(summaryOf(analysis) + "\n");
}

} // namespace

void addFiltersCommand(CLI::App& app) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app.add_subcommand("filters", "Measure the filters of a filterbank model");
    command.add_option("MODEL|RUN", options->source, "A model's name or file, or a run's folder")->required();
    CLI::Option* output = command.add_option("-o,--output", options->output, "A CSV file");
    command.add_option("--table", options->table, "What that holds")
        ->check(CLI::IsMember(std::vector<std::string>(filterTableNames.begin(), filterTableNames.end())))
        ->needs(output)
        ->capture_default_str();
    command.add_option("--step", options->step, "One of the run's snapshots (default: its latest model)");
    addForceOption(command, options->force);
    command.callback([options] { run(*options); });
}

} // namespace pitchlens::cli
