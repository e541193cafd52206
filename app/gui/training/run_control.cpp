#include "training/run_control.h"

#include "path_text.h"

#include "support/error.h"
#include "support/files.h"
#include "system/work_lock.h"

#include <QProcess>

namespace fs = std::filesystem;

namespace pitchlens {

void startLaunch(const Launch& launch, const fs::path& program) {
    const LaunchRecord record = LaunchRecord::of(launch.folder);
    record.enqueue(launch);
    QProcess process;
    process.setProgram(pathText(program));
    process.setArguments({"launch", pathText(record.path)});
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(pathText(record.errorFile()));
    if (!process.startDetached()) {
        writeFile(record.errorFile(), program.string() + " cannot be started\n");
        writeFile(record.exitFile(), "1\n");
    }
}

void listRun(const fs::path& folder) {
    if (!RunFolder{folder}.config())
        throw Error(folder, "holds no run: it has no config.json");
    if (const LaunchRecord record = LaunchRecord::of(folder); !fs::exists(record.launchFile()))
        record.enqueue({folder});
}

Launch resumption(const RunSummary& run, std::optional<std::int64_t> steps) {
    if (!run.config) // an experiment skips what is done, and a run that never began starts afresh
        return run.launch;
    Launch launch{
        run.launch.folder, {"train", "--run", run.launch.folder.string(), "--resume"}, run.config->device};
    if (steps)
        launch.arguments.insert(launch.arguments.end(), {"--set", "steps=" + std::to_string(*steps)});
    return launch;
}

void stopRun(const RunSummary& run) {
    askHolderToStop(run.lockFile());
}

} // namespace pitchlens
