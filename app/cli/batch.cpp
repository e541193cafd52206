#include "batch.h"

#include "console.h"

#include "support/error.h"

#include <fmt/format.h>

namespace pitchlens::cli {

void addBatchOptions(CLI::App& command, std::vector<std::string>& inputs, std::string& output) {
    command.add_option("AUDIO", inputs, "Recordings, or folders of them")->required();
    command.add_option("-o,--output", output, "The file to write, or a folder to write into")->required();
}

void runBatch(const std::vector<BatchItem>& items, bool quiet,
              const std::function<void(const BatchItem&, const Job&)>& work) {
    std::size_t failures = 0;
    for (const BatchItem& item : items) {
        try {
            if (!item.problem.empty())
                throw Error(item.input, item.problem);
            const std::string place = fmt::format(" ({} of {})", &item - items.data() + 1, items.size());
            work(item, consoleJob(item.input.filename().string() + (items.size() > 1 ? place : ""), quiet));
        } catch (const Error& error) {
            printFailure(error.what());
            ++failures;
        }
    }
    if (failures > 0)
        throw CLI::RuntimeError(1);
}

} // namespace pitchlens::cli
