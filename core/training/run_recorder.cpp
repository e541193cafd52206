#include "training/run_recorder.h"

#include "support/error.h"
#include "training/schedule.h"

#include <fmt/format.h>

namespace pitchlens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunProgress, step, validatedStep, seconds, bestStep, bestScore,
                                   metricsLength)

namespace {

constexpr const char* checkpointArchitecture = "checkpoint";

bool isEvery(const Settings& settings, const std::string& interval, std::int64_t step) {
    return settings.integer(interval) > 0 && step % settings.integer(interval) == 0;
}

bool isValidated(const Settings& settings, std::int64_t step) {
    return step == settings.integer("steps") || isEvery(settings, "validate_every", step);
}

double secondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string listed(const Scores& scores) {
    std::vector<std::string> items;
    for (const auto& [name, value] : scores)
        items.push_back(fmt::format("{} {:.4g}", name, value));
    return fmt::format("{}", fmt::join(items, ", "));
}

} // namespace

RunProgress loadCheckpoint(const RunFolder& folder, Learner& learner) {
    const ModelFile checkpoint = loadModelFile(folder.checkpointFile());
    try {
        if (checkpoint.architecture != checkpointArchitecture)
            throw Error("it is a model");
        copyTensors(checkpoint.tensors, learner.state());
        return checkpoint.settings;
    } catch (const std::exception& failure) {
        throw Error(folder.checkpointFile(), fmt::format("not a checkpoint of this run: {}", failure.what()));
    }
}

RunRecorder::RunRecorder(const RecipeDescription& recipe, const TrainingRequest& request,
                         const Settings& settings, Learner& learner)
    : m_recipe(recipe),
      m_request(request),
      m_settings(settings),
      m_learner(learner),
      m_writer(request.folder, request.config, request.existing) {}

bool RunRecorder::isDue(const Settings& settings, std::int64_t step) {
    return isEvery(settings, "log_every", step) || isEvery(settings, "snapshot_every", step) ||
           isValidated(settings, step);
}

void RunRecorder::note(const std::string& line) {
    m_writer.log(line);
    if (m_request.onNotice)
        m_request.onNotice(line);
}

void RunRecorder::logWarning(const std::string& line) {
    m_writer.log("warning: " + line);
}

void RunRecorder::rewind(const RunProgress& progress) {
    m_progress = progress;
    m_savedStep = progress.step;
    m_writer.rewindMetrics(progress.metricsLength);
    m_writer.setStatus({RunState::Running, m_savedStep});
}

void RunRecorder::begin(const Job& job) {
    m_lastCheckpoint = Clock::now();
    if (m_progress.step == 0) {
        requireFinite();
        saveCheckpoint();
        if (m_settings.integer("snapshot_every") > 0)
            saveModelFile(m_request.folder.snapshot(0), m_learner.model());
    } else if (needsValidation()) {
        validate(job);
    }
    m_lastLine = Clock::now();
}

void RunRecorder::afterStep(std::int64_t step, const Scores& means, const Job& job) {
    const double seconds = secondsSince(m_lastLine);
    const double speed = (step - m_progress.step) / seconds;
    m_progress.step = step;
    m_progress.seconds += seconds;
    for (const auto& [name, value] : means)
        if (!std::isfinite(value))
            failDiverged(fmt::format("'{}' is not finite", name));
    m_writer.addMetrics({{"step", step},
                         {"seconds", m_progress.seconds},
                         {"steps_per_second", speed},
                         {"rate", scheduledRate(m_settings, step)},
                         {"train", means}});

    const bool takesSnapshot = isEvery(m_settings, "snapshot_every", step);
    const bool saves = secondsSince(m_lastCheckpoint) >= m_settings.number("checkpoint_seconds");
    if (takesSnapshot || saves || needsValidation())
        requireFinite();
    if (takesSnapshot)
        saveModelFile(m_request.folder.snapshot(step), m_learner.model());
    if (saves || needsValidation())
        note(fmt::format("step {} of {}, {:.3g} a second: {}", step, m_settings.integer("steps"), speed,
                         listed(means)));
    if (needsValidation())
        validate(job);
    else if (saves)
        saveCheckpoint();
    m_lastLine = Clock::now();
}

RunStatus RunRecorder::end(RunState state) {
    if (m_progress.step > m_savedStep) {
        requireFinite();
        saveCheckpoint();
    }
    std::string message = fmt::format("finished after {} steps", m_savedStep);
    if (state != RunState::Finished)
        message = fmt::format("{} at step {} of {}: --resume continues",
                              state == RunState::Stopped ? "stopped" : "out of time", m_savedStep,
                              m_settings.integer("steps"));
    if (m_progress.bestStep > 0)
        message += fmt::format("; the best {} is {:.4g}, at step {}", m_recipe.bestScore,
                               m_progress.bestScore, m_progress.bestStep);
    RunStatus status{state, m_savedStep, message};
    m_writer.setStatus(status);
    note(message);
    return status;
}

void RunRecorder::fail(const std::string& message) noexcept {
    try {
        m_writer.setStatus({RunState::Failed, m_savedStep, message});
        m_writer.log("error: " + message);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the first failure is the one to report
    }
}

void RunRecorder::requireFinite() const {
    if (!m_learner.isFinite())
        failDiverged("the weights are not finite");
}

void RunRecorder::failDiverged(const std::string& what) const {
    throw Error(
        fmt::format("{} by step {}: start a new run with a lower rate, a longer warmup, a clip such as 1 "
                    "or precision=float32 (what was saved up to step {} is sound)",
                    what, m_progress.step, m_savedStep));
}

bool RunRecorder::needsValidation() const {
    return isValidated(m_settings, m_progress.step) && m_progress.validatedStep < m_progress.step;
}

void RunRecorder::validate(const Job& job) {
    const std::int64_t step = m_progress.step;
    const Scores scores = m_learner.validate(
        {step, m_learner.device(), m_request.folder.mediaFolder(step), {job.stop, {}, job.onWarning}});
    m_progress.validatedStep = step;
    if (!scores.empty()) {
        m_writer.addMetrics({{"step", step}, {"seconds", m_progress.seconds}, {"validation", scores}});
        note(fmt::format("validation at step {}: {}", step, listed(scores)));
    }
    if (const auto found = scores.find(m_recipe.bestScore); found != scores.end()) {
        const double gain = (found->second - m_progress.bestScore) * (m_recipe.lowerIsBetter ? -1 : 1);
        if (std::isfinite(gain) && (m_progress.bestStep == 0 || gain > 0)) {
            saveModelFile(m_request.folder.bestModel(), m_learner.model());
            m_progress.bestStep = step;
            m_progress.bestScore = found->second;
        }
    }
    saveCheckpoint();
}

// The checkpoint comes after all else of its step: a run resumed from an older one writes that again.
void RunRecorder::saveCheckpoint() {
    if (m_progress.step > 0)
        saveModelFile(m_request.folder.latestModel(), m_learner.model());
    m_progress.metricsLength = m_writer.flushMetrics();
    saveModelFile(m_request.folder.checkpointFile(), {checkpointArchitecture, m_progress, m_learner.state()});
    m_savedStep = m_progress.step;
    m_writer.setStatus({RunState::Running, m_savedStep});
    m_lastCheckpoint = Clock::now();
}

} // namespace pitchlens
