#include "runs/run_folder.h"

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/chrono.h>

namespace fs = std::filesystem;
using nlohmann::json;

namespace pitchlens {

NLOHMANN_JSON_SERIALIZE_ENUM(RunState, {{RunState::Crashed, "crashed"},
                                        {RunState::Running, "running"},
                                        {RunState::Finished, "finished"},
                                        {RunState::Stopped, "stopped"},
                                        {RunState::OutOfTime, "out-of-time"},
                                        {RunState::Failed, "failed"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunStatus, state, step, message)

namespace {

/// All that a run writes but its configuration and its lock, with the checkpoint first: a run that is half
/// removed must not resume.
std::vector<fs::path> outputs(const RunFolder& folder) {
    return {folder.checkpointFile(),
            folder.latestModel(),
            folder.bestModel(),
            folder.metricsFile(),
            folder.logFile(),
            folder.statusFile(),
            folder.snapshot(0).parent_path(),
            folder.mediaFolder(0).parent_path()};
}

/// Refuses a folder of something else before even the lock is made in it.
fs::path lockOfRunFolder(const RunFolder& folder) {
    if (!folder.config())
        for (const fs::path& output : outputs(folder))
            if (fs::exists(output))
                throw Error(output,
                            "is not part of a run, and a run would replace it: choose another folder");
    return folder.lockFile();
}

void removeUnfinishedFiles(const fs::path& folder) {
    std::error_code noFolder;
    for (const fs::path& file : fs::directory_iterator(folder, noFolder))
        if (file.filename().string().starts_with('.') && file.extension() == ".partial")
            fs::remove(file);
}

} // namespace

fs::path RunFolder::snapshot(std::int64_t step) const {
    return path / "snapshots" / fmt::format("{:09}.safetensors", step);
}

std::map<std::int64_t, fs::path> RunFolder::snapshots() const {
    std::map<std::int64_t, fs::path> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(snapshot(0).parent_path(), absent))
        if (const std::int64_t step = std::strtoll(entry.path().stem().string().c_str(), nullptr, 10);
            entry.path() == snapshot(step))
            found[step] = entry.path();
    return found;
}

fs::path RunFolder::mediaFolder(std::int64_t step) const {
    return path / "media" / fmt::format("{:09}", step);
}

std::optional<RunConfig> RunFolder::config() const {
    if (!fs::exists(configFile()))
        return {};
    return readRunConfig(configFile());
}

RunStatus RunFolder::status() const try {
    // Asked before and after, since a run may end or start meanwhile.
    const auto isWritten = [this] {
        return fs::exists(lockFile()) && OpenFile(lockFile(), OpenFile::Mode::Read).isLockedElsewhere();
    };
    const bool wasWritten = isWritten();
    RunStatus status = json::parse(readFile(statusFile(), 1 << 20));
    if (status.state == RunState::Running && !wasWritten && !isWritten()) {
        status.state = RunState::Crashed;
        status.message = "the process was killed: by a signal, for lack of memory (lower the setting batch), "
                         "or because another process of the run failed";
    }
    return status;
} catch (const json::exception&) {
    throw Error(statusFile(), "is damaged");
}

RunWriter::RunWriter(RunFolder folder, const RunConfig& config, ExistingRun existing)
    : m_folder(std::move(folder)),
      m_lock(lockOfRunFolder(m_folder), "another process is training in this folder") {
    const std::optional<RunConfig> saved = m_folder.config();
    const bool resumes = saved && existing == ExistingRun::Resume;
    if (resumes) {
        requireSameRun(*saved, config);
        if (!fs::exists(m_folder.checkpointFile()) && fs::exists(m_folder.latestModel()))
            throw Error(m_folder.checkpointFile(), "is missing: start a new run from the model with --init");
    } else {
        const bool hasWeights = fs::exists(m_folder.checkpointFile()) || fs::exists(m_folder.latestModel()) ||
                                fs::exists(m_folder.bestModel());
        if (hasWeights && existing != ExistingRun::Replace)
            throw Error(m_folder.path, "holds a run: continue it with --resume, or replace it with --force");
        for (const fs::path& file : outputs(m_folder))
            fs::remove_all(file);
    }
    removeUnfinishedFiles(m_folder.path);
    removeUnfinishedFiles(m_folder.snapshot(0).parent_path());
    writeRunConfig(m_folder.configFile(), config);
    m_log.emplace(m_folder.logFile(), OpenFile::Mode::Append);
    m_metrics.emplace(m_folder.metricsFile(), OpenFile::Mode::Append);
}

void RunWriter::log(std::string_view line) {
    m_log->appendLine(fmt::format("{:%F %T}  {}", fmt::localtime(std::time(nullptr)), printable(line)));
}

void RunWriter::addMetrics(const nlohmann::ordered_json& line) {
    m_metrics->appendLine(line.dump());
}

std::uintmax_t RunWriter::flushMetrics() {
    m_metrics->flushToDisk();
    return fs::file_size(m_folder.metricsFile());
}

void RunWriter::rewindMetrics(std::uintmax_t length) {
    // A copy of a live run may have fewer metrics than its checkpoint knew, and end within a line.
    if (fs::file_size(m_folder.metricsFile()) < length)
        length = readFile(m_folder.metricsFile(), length).rfind('\n') + 1;
    fs::resize_file(m_folder.metricsFile(), length);
}

void RunWriter::setStatus(const RunStatus& status) {
    writeFile(m_folder.statusFile(), json(status).dump(2, ' ', false, json::error_handler_t::replace) + '\n');
}

} // namespace pitchlens
