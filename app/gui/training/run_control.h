#pragma once

#include "training/run_summary.h"

// What can be done to runs. Each of these may wait for the disk, and throws Error.

namespace pitchlens {

/// Queues the launch, with a process of `program` that carries it out and does not need this one.
void startLaunch(const Launch& launch, const std::filesystem::path& program);

/// Lists a run that was started some other way.
void listRun(const std::filesystem::path& folder);

/// What goes on from where it ended. A run can be given more `steps` in all.
Launch resumption(const RunSummary& run, std::optional<std::int64_t> steps = {});

/// Asks its process to save and end.
void stopRun(const RunSummary& run);

} // namespace pitchlens
