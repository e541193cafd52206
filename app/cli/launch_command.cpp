#include "command.h"
#include "console.h"

#include "experiments/launch.h"
#include "support/locations.h"

namespace pitchlens::cli {

void addLaunchCommand(CLI::App& app) {
    const auto record = std::make_shared<LaunchRecord>();
    CLI::App& command = *app.add_subcommand("launch", "Run what the window has queued, when its turn comes");
    command.group(""); // only the window calls it, so the help leaves it out
    command.add_option("RECORD", record->path, "The launch's folder")->required();
    command.callback(
        [record] { record->carryOut(programBeside("pitchlens-cli"), consoleJob("", true).stop); });
}

} // namespace pitchlens::cli
