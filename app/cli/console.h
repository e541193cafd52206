#pragma once

#include "support/job.h"

#include <string>
#include <string_view>

// Everything but results goes to standard error, through here.

namespace pitchlens::cli {

/// From now on Ctrl-C and SIGTERM ask the jobs below to stop; a second one ends the process.
void stopJobsOnSignals();

/// A job that prints its warnings and, on a terminal and unless `quiet`, a progress line under `title`.
Job consoleJob(std::string_view title, bool quiet);

/// Prints one line in place of the progress line. Any thread may call these.
void printNotice(std::string_view message);
void printFailure(std::string_view message);

void clearProgress();

/// Writes to standard output. Throws Error if that fails, as on a full disk.
void printResult(std::string_view text);

} // namespace pitchlens::cli
