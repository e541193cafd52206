#include "experiments/launch.h"

#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"
#include "support/text.h"
#include "system/child_process.h"
#include "system/work_lock.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using nlohmann::json;

namespace pitchlens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, folder, arguments, device, experiment, inputs, added, turn)

namespace {

constexpr int formatVersion = 1;
constexpr auto longestStart = 30s; // for a launch's process to load its libraries and take the lock

fs::path recordsFolder() {
    return userDataFolder() / "launches";
}

void save(const LaunchRecord& record, const Launch& launch) try {
    json stored = launch;
    stored.update({{"format", "pitchlens-launch"}, {"version", formatVersion}});
    writeFile(record.launchFile(), stored.dump(2) + '\n');
} catch (const json::type_error&) {
    throw Error(launch.folder, "cannot be listed: a path is not UTF-8 text");
}

bool mustWait(const Launch& launch) {
    return std::ranges::any_of(LaunchRecord::all(), [&](const LaunchRecord& record) {
        try {
            const Launch other = record.read();
            const bool shares =
                other.device == launch.device || other.device == "auto" || launch.device == "auto";
            return shares && other.turn < launch.turn && record.state() != LaunchState::Over;
        } catch (const std::exception&) { // a damaged record holds nobody up
            return false;
        }
    });
}

} // namespace

LaunchRecord LaunchRecord::of(const fs::path& folder) {
    return {recordsFolder() / fmt::format("{:016x}", std::hash<std::string>()(folder.string()))};
}

std::vector<LaunchRecord> LaunchRecord::all() {
    std::vector<LaunchRecord> records;
    std::error_code noneYet;
    for (const fs::path& folder : fs::directory_iterator(recordsFolder(), noneYet))
        if (const LaunchRecord record{folder}; fs::exists(record.launchFile(), noneYet))
            records.push_back(record);
    return records;
}

void LaunchRecord::enqueue(Launch launch) const {
    launch.added = launch.turn = std::chrono::system_clock::now().time_since_epoch() / 1us;
    if (fs::exists(launchFile())) {
        if (state() != LaunchState::Over)
            throw Error(launch.folder, "is in use by a run or an experiment that has not ended");
        launch.added = read().added;
    }
    for (const fs::path& file : {outputFile(), errorFile(), exitFile()})
        fs::remove(file);
    save(*this, launch);
}

void LaunchRecord::skipQueue() const {
    Launch launch = read();
    launch.turn = 0;
    save(*this, launch);
}

Launch LaunchRecord::read() const try {
    const json stored = json::parse(readFile(launchFile(), 1 << 20));
    if (stored.at("version") > formatVersion)
        throw Error(launchFile(), "was made by a newer Pitchlens");
    return stored;
} catch (const json::exception&) {
    throw Error(launchFile(), "is damaged");
}

LaunchState LaunchRecord::state() const {
    const bool hasBegun = fs::exists(outputFile()); // asked first, as the lock is taken before it begins
    if (isLocked(lockFile()))
        return hasBegun ? LaunchState::Running : LaunchState::Waiting;
    if (hasBegun || fs::exists(exitFile()) || read().arguments.empty())
        return LaunchState::Over;
    const bool isNew = fs::file_time_type::clock::now() - fs::last_write_time(launchFile()) < longestStart;
    return isNew ? LaunchState::Starting : LaunchState::Over;
}

std::optional<int> LaunchRecord::exitStatus() const {
    return fs::exists(exitFile()) ? parseNumber(trimmed(readFile(exitFile(), 64))) : std::nullopt;
}

void LaunchRecord::carryOut(const fs::path& program, const std::stop_token& stop) const {
    const Launch launch = read();
    const WorkLock lock(lockFile(), "has been launched already");
    while (!stop.stop_requested() && mustWait(read()))
        std::this_thread::sleep_for(500ms);
    const int status = stop.stop_requested()
                           ? stoppedStatus
                           : runToEnd({program, launch.arguments, path, outputFile()}, stop);
    writeFile(exitFile(), fmt::format("{}\n", status));
}

} // namespace pitchlens
