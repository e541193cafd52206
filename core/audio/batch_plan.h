#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pitchlens {

/// A recording and the file that is to be made of it.
struct BatchItem {
    std::filesystem::path input;
    std::filesystem::path output;
    std::string problem; ///< why it cannot be done, if that is known beforehand
};

/// Whether `output` names the one file to write, and not a folder to write into.
bool namesOneFile(const std::vector<std::string>& inputs, const std::filesystem::path& output);

/// Pairs each recording, also those in folders, with its output. In a folder that is NAME + `ending`, below
/// the same subfolders as the recording. Without `force` a file that exists is a problem, which `remedy`
/// ends.
std::vector<BatchItem> planBatch(const std::vector<std::string>& inputs, const std::filesystem::path& output,
                                 std::string_view ending, bool force,
                                 std::string_view remedy = "--force replaces it");

} // namespace pitchlens
