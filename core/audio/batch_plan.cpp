#include "audio/batch_plan.h"

#include "audio/audio_reader.h"
#include "support/error.h"

#include <fmt/format.h>

#include <map>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

void addInput(const fs::path& input, const fs::path& folder, std::string_view ending,
              std::vector<BatchItem>& items) {
    const auto outputFor = [&](fs::path relative) {
        return folder / (relative.replace_extension() += ending);
    };
    if (!fs::is_directory(input)) {
        items.push_back({input, outputFor(input.filename())});
        return;
    }
    const std::vector<fs::path> recordings = findAudioFiles(input);
    for (const fs::path& recording : recordings)
        items.push_back({recording, outputFor(recording.lexically_relative(input))});
    if (recordings.empty())
        items.push_back({input, {}, "this folder holds no audio files"});
}

} // namespace

bool namesOneFile(const std::vector<std::string>& inputs, const fs::path& output) {
    return inputs.size() == 1 && !fs::is_directory(inputs.front()) && !fs::is_directory(output) &&
           output.has_filename();
}

std::vector<BatchItem> planBatch(const std::vector<std::string>& inputs, const fs::path& output,
                                 std::string_view ending, bool force, std::string_view remedy) {
    std::vector<BatchItem> items;
    if (namesOneFile(inputs, output))
        items.push_back({inputs.front(), output});
    else if (fs::exists(output) && !fs::is_directory(output))
        throw Error(output, "is a file, and several recordings need a folder to write into");
    else
        for (const std::string& input : inputs)
            addInput(input, output, ending, items);

    std::map<fs::path, fs::path> writers;
    for (BatchItem& item : items) {
        if (!item.problem.empty())
            continue;
        std::error_code unknown;
        const auto [first, isFirst] = writers.try_emplace(item.output, item.input);
        if (!isFirst)
            item.problem =
                fmt::format("{} is already the output for {}", item.output.string(), first->second.string());
        else if (fs::equivalent(item.input, item.output, unknown))
            item.problem = "the output would replace the recording";
        else if (!force && fs::exists(item.output, unknown))
            item.problem = fmt::format("{} exists; {}", item.output.string(), remedy);
    }
    return items;
}

} // namespace pitchlens
