#include "command.h"
#include "console.h"

#include "support/error.h"
#include "support/locations.h"
#include "system/child_process.h"

using namespace pitchlens;
using namespace pitchlens::cli;

namespace {

constexpr int usageStatus = 2;

/// Ends a successful command without LibTorch's static destructors, which take a tenth of a second.
[[noreturn]] void exitQuickly() {
    if (std::fflush(stdout) != 0)
        throw Error("the results cannot be written to standard output");
    std::_Exit(0);
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Pitchlens: pitch and music transcription", "pitchlens-cli");
    app.set_version_flag("--version", "pitchlens-cli " + std::string(productVersion()));
    app.require_subcommand(1);
    addTranscribeCommand(app);
    addF0Command(app);
    addExportCommand(app);
    addFigureCommand(app);
    addFineTuneCommand(app);
    addModelsCommand(app);
    addDatasetCommand(app);
    addSynthCommand(app);
    addTrainCommand(app);
    addLaunchCommand(app);
    addEvaluateCommand(app);
    addLabelCommand(app);
    addExperimentCommand(app);
    addEmbedCommand(app);
    addFiltersCommand(app);

    stopJobsOnSignals();
    try {
        app.parse(argc, argv);
        clearProgress();
        exitQuickly();
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::RuntimeError& reported) {
        return reported.get_exit_code();
    } catch (const CLI::ParseError& mistake) {
        printFailure(std::string(mistake.what()) + " (see --help)");
        return usageStatus;
    } catch (const Cancelled&) {
        printNotice("interrupted");
        return stoppedStatus;
    } catch (const std::exception& error) {
        printFailure(error.what());
        return 1;
    }
}
