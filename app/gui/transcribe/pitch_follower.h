#pragma once

#include "background_task.h"
#include "services.h"
#include "transcribe/recording.h"

namespace pitchlens {

/// Runs an f0 model over a recording in the background, and keeps its curve and that curve's notes in step
/// with the options.
class PitchFollower : public QObject {
    Q_OBJECT

public:
    explicit PitchFollower(ModelSource models);

    /// Drops what there is; without a model's name, that is all. Without `options`, a change of model brings
    /// its own.
    void start(const Recording& recording, const std::string& modelName,
               const std::optional<F0Options>& options);

    /// Whether the model has heard the whole recording.
    bool isComplete() const { return m_heard != nullptr; }

    /// Whether curveChanged() is yet to follow the options.
    bool isLagging() const { return m_decoding.isRunning(); }

    const F0Options& options() const { return m_options; }

    /// Decodes the model's frames again; the model does not run.
    void setOptions(const F0Options& options);

    /// At the present options. Needs isComplete().
    F0Track decodeNow() const { return decodeF0(m_heard->grid, m_heard->frames, m_options); }

Q_SIGNALS:
    void progressed(double fraction);
    void failed(const QString& message);

    /// The options or isComplete() have changed.
    void stateChanged();

    void curveChanged(const std::shared_ptr<const pitchlens::F0Track>& curve,
                      const std::shared_ptr<const pitchlens::Notes>& notes);

private:
    struct Heard {
        FrameGrid grid;
        std::vector<F0Frame> frames; ///< 16 MB for an hour
        F0Options ownOptions;
    };

    void decode();

    ModelSource m_models;
    std::string m_modelName;
    std::shared_ptr<const Heard> m_heard;
    F0Options m_options;
    BackgroundTask m_running;
    BackgroundTask m_decoding;
};

} // namespace pitchlens
