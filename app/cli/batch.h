#pragma once

#include "audio/batch_plan.h"
#include "support/job.h"

#include <CLI/CLI.hpp>

// What commands that turn each recording into one file have in common.

namespace pitchlens::cli {

/// The recordings, and -o.
void addBatchOptions(CLI::App& command, std::vector<std::string>& inputs, std::string& output);

/// Does every item that can be done, and reports the others. Throws CLI::RuntimeError at the end if any
/// failed.
void runBatch(const std::vector<BatchItem>& items, bool quiet,
              const std::function<void(const BatchItem&, const Job&)>& work);

} // namespace pitchlens::cli
