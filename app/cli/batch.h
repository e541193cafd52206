#pragma once

#include "support/job.h"

#include <CLI/CLI.hpp>

#include <filesystem>
#include <vector>

// What commands that turn each recording into one file have in common.

namespace pitchlens::cli {

struct BatchItem {
    std::filesystem::path input;
    std::filesystem::path output;
    std::string problem; ///< why it cannot be done, if that is known beforehand
};

/// The recordings, and -o.
void addBatchOptions(CLI::App& command, std::vector<std::string>& inputs, std::string& output);

/// Whether `output` names the one file to write, and not a folder to write into.
bool namesOneFile(const std::vector<std::string>& inputs, const std::filesystem::path& output);

/// Pairs each recording, also those in folders, with its output. In a folder that is NAME + `ending`, below
/// the same subfolders as the recording.
std::vector<BatchItem> planBatch(const std::vector<std::string>& inputs, const std::filesystem::path& output,
                                 std::string_view ending, bool force);

/// Does every item that can be done, and reports the others. Throws CLI::RuntimeError at the end if any
/// failed.
void runBatch(const std::vector<BatchItem>& items, bool quiet,
              const std::function<void(const BatchItem&, const Job&)>& work);

} // namespace pitchlens::cli
