#include "common_options.h"

#include "support/error.h"
#include "support/parallel.h"

namespace pitchlens::cli {

void addWorkOptions(CLI::App& command, bool& quiet) {
    command.add_option_function<int>("--threads", setThreadCount, "Threads to use (default: one a core)")
        ->check(CLI::Range(1, 1024));
    command.add_flag("-q,--quiet", quiet, "Print only results, warnings and errors");
}

void addDeviceOption(CLI::App& command, std::string& device) {
    device = "auto";
    command.add_option("--device", device, "auto (the default), cpu, cuda or cuda:N");
}

CLI::Option* addChannelOption(CLI::App& command, Channel& channel) {
    return command.add_option_function<std::string>(
        "--channel", [&channel](const std::string& text) { channel = parseChannel(text); },
        "mix (the default), left, right or a number from 1");
}

CLI::Option* addSeedOption(CLI::App& command, std::uint64_t& seed) {
    return command.add_option("--seed", seed, "Seed of all random choices")->capture_default_str();
}

void addForceOption(CLI::App& command, bool& force) {
    command.add_flag("-f,--force", force, "Replace what exists already");
}

void refuseExisting(const std::filesystem::path& output, bool force) {
    if (!force && std::filesystem::exists(output))
        throw Error(output, "exists already: --force replaces it");
}

} // namespace pitchlens::cli
