#include "command.h"
#include "common_options.h"
#include "console.h"

#include "support/text.h"
#include "synthesis/synthesiser.h"

#include <fmt/format.h>

namespace pitchlens::cli {

namespace {

struct Arguments {
    std::filesystem::path folder;
    double hours = 1;
    std::size_t clips = 0;
    SynthesisOptions options;
    bool noSoundFonts = false;
    bool quiet = false;
};

void synthesise(Arguments& arguments) {
    SynthesisOptions& options = arguments.options;
    if (options.soundFonts.empty() && !arguments.noSoundFonts)
        options.soundFonts = synthesis::installedSoundFonts();
    const std::size_t count =
        arguments.clips > 0 ? arguments.clips : std::ceil(arguments.hours * 3600 / options.seconds - 1e-9);
    const std::size_t made = Synthesiser(options).writeDataset(arguments.folder, count,
                                                               consoleJob("Synthesising", arguments.quiet));
    if (!arguments.quiet)
        printNotice(fmt::format("{}: {} of {} s, {} of them new", arguments.folder.string(),
                                counted(count, "clip"), options.seconds, made));
}

} // namespace

void addSynthCommand(CLI::App& app) {
    const auto arguments = std::make_shared<Arguments>();
    SynthesisOptions& options = arguments->options;
    CLI::App& command = *app.add_subcommand("synth", "Make a dataset of labelled training audio");
    command.add_option("-o,--output", arguments->folder, "A new folder, or one to continue")->required();
    CLI::Option* hours = command.add_option("--hours", arguments->hours, "How much audio")
                             ->capture_default_str()
                             ->check(CLI::Range(0.0001, 10000.0));
    command.add_option("--clips", arguments->clips, "How many clips")
        ->excludes(hours)
        ->check(CLI::Range(1, 10'000'000));
    command.add_option("--seconds", options.seconds, "Length of each clip")
        ->capture_default_str()
        ->check(CLI::Range(1.0, 120.0));
    command.add_option("--rate", options.rate, "Sample rate in Hz")
        ->capture_default_str()
        ->check(CLI::Range(16000, 48000));
    CLI::Option* fonts =
        command.add_option("--soundfont", options.soundFonts, "SF2 or SF3 files (default: those installed)");
    command.add_flag("--no-soundfonts", arguments->noSoundFonts, "Use only modelled instruments")
        ->excludes(fonts);
    command.add_option("--midi", options.midiFolders, "Folders of piano or guitar performances to quote");
    command.add_option("--kind", options.kinds,
                       "NAME or NAME=WEIGHT, of " + clipKindNames() + " (default: all)");
    addSeedOption(command, options.seed);
    addWorkOptions(command, arguments->quiet);
    command.callback([arguments] { synthesise(*arguments); });
}

} // namespace pitchlens::cli
