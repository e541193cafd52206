#pragma once

#include "training/learner.h"
#include "training/trainer.h"

#include <chrono>

namespace pitchlens {

/// What a checkpoint holds beside its tensors.
struct RunProgress {
    std::int64_t step = 0;
    std::int64_t validatedStep = 0;
    double seconds = 0;        ///< of training, over all pieces of the run
    std::int64_t bestStep = 0; ///< 0 before the first score
    double bestScore = 0;
    std::uintmax_t metricsLength = 0;
};

/// Puts the learner in the state of the folder's checkpoint. Throws Error if that is damaged.
RunProgress loadCheckpoint(const RunFolder& folder, Learner& learner);

/// The first process's further work: the log, the metrics, validation, models and checkpoints.
class RunRecorder {
public:
    /// Takes the folder, as RunWriter does. The arguments must outlive this.
    RunRecorder(const RecipeDescription& recipe, const TrainingRequest& request, const Settings& settings,
                Learner& learner);

    /// Whether a step must be followed by afterStep().
    static bool isDue(const Settings& settings, std::int64_t step);

    void note(const std::string& line);
    void logWarning(const std::string& line);

    /// Goes back to where the checkpoint was made.
    void rewind(const RunProgress& progress);

    /// Before the first step of a piece: catches up with a validation that was interrupted.
    void begin(const Job& job);

    /// With the means of the measures since the last call. Throws Error if training has diverged.
    void afterStep(std::int64_t step, const Scores& means, const Job& job);

    RunStatus end(RunState state);

    /// Records as much as the disk still allows.
    void fail(const std::string& message) noexcept;

private:
    using Clock = std::chrono::steady_clock;

    void requireFinite() const;
    [[noreturn]] void failDiverged(const std::string& what) const;
    bool needsValidation() const;
    void validate(const Job& job);
    void saveCheckpoint();

    const RecipeDescription& m_recipe;
    const TrainingRequest& m_request;
    const Settings& m_settings;
    Learner& m_learner;
    RunWriter m_writer;
    RunProgress m_progress;
    std::int64_t m_savedStep = 0;
    Clock::time_point m_lastLine;
    Clock::time_point m_lastCheckpoint;
};

} // namespace pitchlens
