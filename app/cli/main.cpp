#include "command.h"
#include "console.h"

#include "support/locations.h"

using namespace pitchlens;
using namespace pitchlens::cli;

namespace {

constexpr int usageStatus = 2;
constexpr int interruptedStatus = 130;

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Pitchlens: pitch and music transcription", "pitchlens-cli");
    app.set_version_flag("--version", "pitchlens-cli " + std::string(productVersion()));
    app.require_subcommand(1);
    addTranscribeCommand(app);
    addModelsCommand(app);
    addDatasetCommand(app);
    addSynthCommand(app);
    addTrainCommand(app);
    addEvaluateCommand(app);
    addLabelCommand(app);
    addExperimentCommand(app);

    stopJobsOnSignals();
    try {
        app.parse(argc, argv);
        clearProgress();
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::RuntimeError& reported) {
        return reported.get_exit_code();
    } catch (const CLI::ParseError& mistake) {
        printFailure(std::string(mistake.what()) + " (see --help)");
        return usageStatus;
    } catch (const Cancelled&) {
        printNotice("interrupted");
        return interruptedStatus;
    } catch (const std::exception& error) {
        printFailure(error.what());
        return 1;
    }
}
