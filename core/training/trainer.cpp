#include "training/trainer.h"

#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"
#include "training/machine.h"
#include "training/measure_log.h"
#include "training/precision.h"
#include "training/run_recorder.h"

#include <fmt/format.h>

#include <atomic>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

using Clock = std::chrono::steady_clock;

bool liesWithin(const fs::path& file, const fs::path& folder) {
    return *fs::relative(fs::absolute(file), fs::absolute(folder)).begin() != "..";
}

/// One piece of a run, in one process.
class Piece {
public:
    Piece(const RecipeDescription& recipe, TrainingRequest request, const Job& job)
        : m_recipe(recipe), m_request(std::move(request)), m_job(job), m_settings(defaultSettings(recipe)) {
        m_settings.apply(m_request.config.settings);
        m_request.config.recipe = recipe.name;
        m_request.config.settings = m_settings.values();
    }

    RunStatus run() try {
        const Device device = claimDevice(m_request.config);
        const c10::DeviceGuard guard(torchDevice(device));
        m_learner.emplace(m_recipe, m_settings, m_request.config.seed, device);
        open();
        RunState state = prepare();
        if (state == RunState::Running)
            state = takeSteps();
        RunStatus status = m_recorder ? m_recorder->end(state) : RunStatus{state, m_step};
        m_group.leave();
        return status;
    } catch (const std::exception& failure) {
        const std::string message = explainFailure(failure);
        if (m_recorder)
            m_recorder->fail(message);
        throw Error(message);
    }

private:
    /// All that can be refused is checked before the folder changes.
    void open() {
        RunConfig& config = m_request.config;
        const RunFolder& folder = m_request.folder;
        std::vector<std::string> warnings;
        m_data = openTrainingData(config,
                                  {.onWarning = [&](const std::string& line) { warnings.push_back(line); }});
        config.tracks = tracksDigest(m_data);

        RunProgress progress;
        const std::optional<RunConfig> saved = folder.config();
        if (saved && m_request.existing == ExistingRun::Resume && fs::exists(folder.checkpointFile())) {
            requireSameRun(*saved, config);
            if (saved->tracks != config.tracks)
                warnings.emplace_back(
                    "the datasets have changed, so the run will differ from an unbroken one");
            progress = loadCheckpoint(folder, *m_learner);
        } else if (!config.init.empty()) {
            m_learner->startFrom(config.init);
            if (m_request.existing == ExistingRun::Replace && liesWithin(config.init, folder.path))
                throw Error(config.init,
                            "would be removed with the run that holds it: choose another folder");
        }
        if (config.init.empty() && !m_recipe.buildsOn.empty())
            warnings.push_back(fmt::format(
                "without a {} model as --init, the frozen weights are random: that serves only as a control",
                m_recipe.buildsOn));
        m_step = progress.step;
        if (!m_group.isFirst())
            return;

        m_recorder.emplace(m_recipe, m_request, m_settings, *m_learner).rewind(progress);
        m_recorder->note(
            fmt::format("{} from step {}: {}; {} of {}; {}", m_recipe.name, m_step, m_learner->summary(),
                        m_group.size() == 1 ? "1 process" : fmt::format("{} processes", m_group.size()),
                        counted(threadCount(), "thread"), describeTracks(m_data)));
        for (const std::string& line : warnings)
            warn(line);
    }

    /// The first process goes first, so that the others find the cache filled.
    RunState prepare() {
        const auto report = [this](double fraction) {
            if (isOutOfTime())
                throw Cancelled();
            if (m_recorder)
                m_job.progress(fraction);
        };
        RunState state = RunState::Running;
        for (const bool first : {true, false}) {
            if (state == RunState::Running && first == m_group.isFirst())
                untilStopped([&] { m_learner->recipe().prepare(m_data, reportingJob(report)); });
            state = agreedState();
        }
        if (m_warnings > 0)
            m_recorder->note(fmt::format("the data brought {}", counted(m_warnings, "warning")));
        return state;
    }

    RunState takeSteps() {
        tuneForSteps();
        const Job job = reportingJob({});
        const std::int64_t steps = m_settings.integer("steps");
        const std::unique_ptr<BatchLoader> loader = m_learner->loader(m_step + 1);
        MeasureLog measures;
        if (m_recorder)
            untilStopped([&] { m_recorder->begin(job); });

        RunState state = agreedState();
        while (state == RunState::Running && m_step < steps) {
            measures.add(m_learner->step(loader->next(), ++m_step));
            state = agreedState();
            if (state == RunState::Running && !RunRecorder::isDue(m_settings, m_step))
                continue;
            const Scores means = measures.takeMeans();
            if (m_recorder)
                untilStopped([&] {
                    m_recorder->afterStep(m_step, means, job);
                    if (m_job.onProgress)
                        m_job.onProgress(static_cast<double>(m_step) / steps);
                });
            if (state == RunState::Running) // the others wait here while the first validates
                state = agreedState();
        }
        const bool isComplete = m_step >= steps && !m_group.largest(m_wasCutShort);
        return isComplete ? RunState::Finished : state;
    }

    void untilStopped(const std::function<void()>& work) {
        try {
            work();
        } catch (const Cancelled&) {
            m_wasCutShort = true;
        }
    }

    bool isOutOfTime() const {
        return m_request.timeLimit &&
               Clock::now() - m_start >= std::chrono::duration<double>(*m_request.timeLimit);
    }

    /// If one process has a reason to end, all do.
    RunState agreedState() const {
        RunState own = RunState::Running;
        if (m_job.stop.stop_requested())
            own = RunState::Stopped;
        else if (isOutOfTime())
            own = RunState::OutOfTime;
        return static_cast<RunState>(m_group.largest(static_cast<int>(own)));
    }

    Job reportingJob(std::function<void(double)> onProgress) {
        return {m_job.stop, std::move(onProgress), [this](const std::string& line) { warn(line); }};
    }

    void warn(const std::string& line) {
        if (!m_recorder)
            return;
        ++m_warnings;
        m_recorder->logWarning(line);
        m_job.warn(line);
    }

    const Clock::time_point m_start = Clock::now();
    const ProcessGroup& m_group = ProcessGroup::world();
    const RecipeDescription& m_recipe;
    TrainingRequest m_request;
    const Job& m_job;
    Settings m_settings;
    TrainingData m_data;
    std::optional<Learner> m_learner;
    std::optional<RunRecorder> m_recorder; ///< in the first process
    std::int64_t m_step = 0;
    std::atomic<std::size_t> m_warnings = 0;
    bool m_wasCutShort = false;
};

} // namespace

Settings startingSettings(const RecipeDescription& recipe, const std::string& preset, const fs::path& init) {
    Settings settings = defaultSettings(recipe);
    if (!preset.empty()) {
        const nlohmann::json presets = recipePresets(recipe);
        if (!presets.contains(preset))
            throw Error(fmt::format("the recipe '{0}' has no preset '{1}': `train {0} --settings` lists them",
                                    recipe.name, preset));
        settings.apply(presets.at(preset));
    }
    if (!init.empty()) {
        const nlohmann::json stored = loadModelFile(init).settings;
        for (const Setting& setting : recipe.settings)
            if (setting.shapesNetwork && stored.contains(setting.name))
                settings.apply({{setting.name, stored.at(setting.name)}});
    }
    return settings;
}

RunStatus train(const RecipeDescription& recipe, const TrainingRequest& request, const Job& job) {
    return Piece(recipe, request, job).run();
}

} // namespace pitchlens
