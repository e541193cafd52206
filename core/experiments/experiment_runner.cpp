#include "experiments/experiment_runner.h"

#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "support/parallel.h"
#include "system/child_process.h"
#include "system/work_lock.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

int runStep(const ExperimentPlan& plan, const PlannedStep& step, const ExperimentSetup& setup,
            const Job& job) {
    ChildProcess child{.program = setup.program,
                       .arguments = step.arguments,
                       .workingFolder = fs::absolute(plan.experiment.file).parent_path(),
                       .outputFile = step.outputFile()};
    child.arguments.push_back(fmt::format("--threads={}", threadCount()));
    if (step.arguments.front() != "synth")
        child.arguments.push_back("--device=" + setup.device);
    if (setup.quiet)
        child.arguments.emplace_back("--quiet");
    fs::create_directories(step.folder);
    return runToEnd(child, job.stop);
}

void recordAsDone(const PlannedStep& step) {
    OpenFile(step.outputFile(), OpenFile::Mode::Append).flushToDisk();
    const nlohmann::ordered_json record = {{"format", "pitchlens-step"},
                                           {"version", 1},
                                           {"pitchlens", productVersion()},
                                           {"step", step.title},
                                           {"arguments", step.arguments}};
    writeFile(step.recordFile(), record.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

} // namespace

std::size_t runExperiment(const ExperimentPlan& plan, const ExperimentSetup& setup, const Job& job) {
    const WorkLock lock(plan.lockFile(), "another process is running an experiment here");

    for (std::size_t index = 0; index < plan.steps.size(); ++index) {
        const PlannedStep& step = plan.steps[index];
        const auto isDone = [&](std::size_t earlier) { return plan.steps[earlier].isDone(); };
        if (step.isDone() || !std::ranges::all_of(step.needs, isDone))
            continue;
        job.throwIfStopped();
        if (setup.onStep)
            setup.onStep(fmt::format("step {} of {}: {}", index + 1, plan.steps.size(), step.title));
        const int status = runStep(plan, step, setup, job);
        if (status == 0 || status == someFilesFailedStatus) {
            recordAsDone(step);
            continue;
        }
        job.throwIfStopped();
        job.warn(fmt::format("{} failed with status {}", step.title, status));
    }
    return plan.steps.size() - std::ranges::count_if(plan.steps, &PlannedStep::isDone);
}

} // namespace pitchlens
