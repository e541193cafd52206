#include "training/run_summary.h"

#include "support/error.h"
#include "system/child_process.h"
#include "system/work_lock.h"

#include <QFile>
#include <QObject>
#include <QRegularExpression>

#include <csignal>
#include <ranges>

namespace fs = std::filesystem;
using nlohmann::json;

namespace pitchlens {
namespace {

constexpr qint64 fewLines = 8192; // bytes
constexpr int killSignal = 9;

QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QString stageName(Stage stage) {
    const QString names[] = {QObject::tr("Starting"), QObject::tr("Queued"),  QObject::tr("Running"),
                             QObject::tr("Stopping"), QObject::tr("Stopped"), QObject::tr("Finished"),
                             QObject::tr("Failed"),   QObject::tr("Crashed"), QObject::tr("Unreadable")};
    return names[static_cast<int>(stage)];
}

QString timeLeft(const RunSummary& run) {
    const double seconds = (run.steps - run.step) / run.stepsPerSecond;
    if (seconds < 90)
        return QObject::tr("%1 s left").arg(std::ceil(seconds));
    return seconds < 90 * 60 ? QObject::tr("%1 min left").arg(std::round(seconds / 60))
                             : QObject::tr("%1 h left").arg(seconds / 3600, 0, 'f', 1);
}

Stage stageOf(RunState state) {
    switch (state) {
    case RunState::Crashed:
        return Stage::Crashed;
    case RunState::Running:
        return Stage::Running;
    case RunState::Finished:
        return Stage::Finished;
    case RunState::Failed:
        return Stage::Failed;
    default:
        return Stage::Stopped;
    }
}

void readProgress(RunSummary& run) {
    const QStringList lines = tailOf(run.folder().metricsFile(), fewLines).split('\n');
    for (const QString& line : std::views::reverse(lines)) {
        json values = json::parse(line.toStdString(), nullptr, false);
        if (values.is_object() && values["step"].is_number() && values["steps_per_second"].is_number()) {
            run.step = values["step"];
            run.stepsPerSecond = values["steps_per_second"];
            return;
        }
    }
}

void readRun(RunSummary& run) {
    const RunFolder folder = run.folder();
    run.config = folder.config();
    if (!run.config)
        return;
    run.steps = run.config->settings.value("steps", std::int64_t{0});
    for (const fs::path& model : {folder.latestModel(), folder.bestModel()})
        if (fs::exists(model))
            run.model = model;
    readProgress(run);
    if (fs::exists(folder.statusFile())) {
        const RunStatus status = folder.status();
        run.stage = stageOf(status.state);
        run.message = text(status.message).remove(": --resume continues");
    }
}

/// Returns the runs that it has begun.
std::vector<RunSummary> readExperimentFolder(RunSummary& summary) {
    const Launch& launch = summary.launch;
    const ExperimentPlan plan =
        planExperiment(readExperiment(launch.experiment), launch.folder, launch.inputs);
    summary.table = readExperimentTable(plan);
    summary.steps = std::ssize(plan.steps);
    summary.step = std::ranges::count_if(plan.steps, &PlannedStep::isDone);
    if (isLocked(plan.lockFile()))
        summary.stage = Stage::Running;
    else if (summary.step == summary.steps)
        summary.stage = Stage::Finished;

    std::vector<RunSummary> runs;
    for (const PlannedStep& step : plan.steps)
        if (const RunFolder run{step.runFolder()}; fs::exists(run.configFile()))
            runs.push_back({.launch = {.folder = run.path}, .name = text(step.title).section(' ', 1)});
    return runs;
}

/// What the folder cannot tell: a failure before it was written, or the signal that ended the process.
void explainExit(RunSummary& run, int status) {
    const int signal = status - firstSignalStatus;
    if (status == 0 || status == stoppedStatus || signal == SIGTERM)
        return;
    const QString errors = tailOf(run.record.errorFile(), fewLines).trimmed();
    run.stage = signal > 0 ? Stage::Crashed : Stage::Failed;
    if (signal == killSignal)
        run.message = QObject::tr("the process was killed, by someone or by the system for lack of memory "
                                  "(a lower batch needs less)");
    else if (signal > 0)
        run.message = QObject::tr("the process crashed, with signal %1").arg(signal);
    else if (errors.isEmpty())
        run.message = QObject::tr("the process ended with status %1").arg(status);
    else
        run.message = errors.section('\n', -1).remove(QRegularExpression("^error: "));
}

void addLaunchState(RunSummary& run, LaunchState state) {
    const fs::path statusFile = run.folder().statusFile();
    const auto status = run.record.exitStatus();
    if (state != LaunchState::Over) {
        constexpr Stage stages[] = {Stage::Starting, Stage::Queued, Stage::Running};
        run.stage = stages[static_cast<int>(state)];
        run.message.clear();
    } else if (status && !run.isActive()) {
        // It may have been resumed from a terminal since.
        if (fs::exists(statusFile)
                ? fs::last_write_time(statusFile) <= fs::last_write_time(run.record.exitFile())
                : run.stage != Stage::Finished)
            explainExit(run, *status);
    }
    const bool hadFolder = run.launch.arguments.empty() || status == 0;
    if (!run.isActive() && hadFolder && !fs::exists(run.launch.folder))
        throw Error(run.launch.folder, "has been moved or removed");
}

void orExplain(RunSummary& run, const std::function<void()>& read) try {
    read();
} catch (const std::exception& failure) {
    run.stage = Stage::Unreadable;
    run.message = failure.what();
}

/// The launch's own summary, and then those of the runs inside it.
std::vector<RunSummary> summarise(const LaunchRecord& record) {
    RunSummary own{.launch = {.folder = record.path}, .record = record};
    std::vector<RunSummary> runs;
    orExplain(own, [&] {
        own.launch = record.read();
        const LaunchState state = record.state(); // first: once it is over, the folder is complete
        orExplain(own, [&] {
            if (own.isExperiment())
                runs = readExperimentFolder(own);
            else
                readRun(own);
        });
        addLaunchState(own, state);
    });
    own.name = text(own.launch.folder.filename().string());
    for (RunSummary& run : runs)
        orExplain(run, [&] { readRun(run); });
    runs.insert(runs.begin(), std::move(own));
    return runs;
}

} // namespace

fs::path RunSummary::lockFile() const {
    if (!isInExperiment() && isLocked(record.lockFile()))
        return record.lockFile();
    return isExperiment() ? ExperimentPlan{.folder = launch.folder}.lockFile() : folder().lockFile();
}

QString RunSummary::briefState() const {
    QStringList parts{stageName(stage)};
    if (step > 0 && step < steps)
        parts << QString("%1 %").arg(100 * step / steps);
    if (stage == Stage::Running && stepsPerSecond > 0 && step < steps)
        parts << timeLeft(*this);
    return parts.join(" · ");
}

QString RunSummary::fullState() const {
    QStringList parts{stageName(stage)};
    if (stage == Stage::Queued)
        parts << QObject::tr("waits until its device is free");
    else if (isExperiment() && steps > 0)
        parts << QObject::tr("%1 of %2 steps done").arg(step).arg(steps);
    else if (step > 0)
        parts << QObject::tr("step %L1 of %L2").arg(step).arg(steps);
    else if (stage == Stage::Running)
        parts << QObject::tr("preparing the data");
    if (stage == Stage::Running && stepsPerSecond > 0 && step < steps)
        parts << QObject::tr("%1 steps a second").arg(stepsPerSecond, 0, 'f', stepsPerSecond < 10 ? 2 : 0)
              << timeLeft(*this);
    if (!wentWrong() && message.contains("; "))
        parts << message.section("; ", 1); // the best score
    return parts.join(" · ");
}

std::vector<RunSummary> surveyRuns() {
    std::vector<std::vector<RunSummary>> groups;
    std::ranges::transform(LaunchRecord::all(), std::back_inserter(groups), summarise);
    std::ranges::sort(groups, std::greater(), [](const auto& group) { return group.front().launch.added; });
    std::vector<RunSummary> runs;
    for (std::vector<RunSummary>& group : groups)
        std::ranges::move(group, std::back_inserter(runs));
    return runs;
}

QString tailOf(const fs::path& file, qint64 bytes) {
    QFile source(file);
    if (!source.open(QFile::ReadOnly))
        return {};
    if (source.size() > bytes && source.seek(source.size() - bytes))
        source.readLine(bytes);
    const QByteArray tail = source.read(bytes);
    return QString::fromUtf8(tail.left(tail.lastIndexOf('\n') + 1));
}

} // namespace pitchlens
