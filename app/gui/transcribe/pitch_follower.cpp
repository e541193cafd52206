#include "transcribe/pitch_follower.h"

#include "inference/pitch_tracking.h"
#include "music/solo_notes.h"

namespace pitchlens {

PitchFollower::PitchFollower(ModelSource models) : m_models(std::move(models)) {
    connect(&m_running, &BackgroundTask::progressed, this, &PitchFollower::progressed);
    connect(&m_running, &BackgroundTask::failed, this, &PitchFollower::failed);
    connect(&m_decoding, &BackgroundTask::failed, this, &PitchFollower::failed);
}

void PitchFollower::start(const Recording& recording, const std::string& modelName,
                          const std::optional<F0Options>& options) {
    m_running.cancel();
    m_decoding.cancel();
    m_heard.reset();
    Q_EMIT stateChanged();
    Q_EMIT curveChanged(std::make_shared<F0Track>(), std::make_shared<Notes>());
    if (modelName.empty())
        return;
    m_running.start(
        [recording, modelName, load = m_models.loadF0](const Job& job) {
            const auto model = load(modelName);
            PitchTracking tracking(recording.file, *model, recording.channel);
            auto heard =
                std::make_shared<Heard>(Heard{.grid = tracking.grid(), .ownOptions = model->options()});
            tracking.run(
                [&](auto frames) { heard->frames.insert(heard->frames.end(), frames.begin(), frames.end()); },
                job);
            return heard;
        },
        [this, modelName, options](std::shared_ptr<const Heard> heard) {
            m_heard = std::move(heard);
            setOptions(options.value_or(
                std::exchange(m_modelName, modelName) == modelName ? m_options : m_heard->ownOptions));
        });
    Q_EMIT progressed(0);
}

void PitchFollower::setOptions(const F0Options& options) {
    m_options = options;
    if (m_heard)
        m_decoding.whenFree([this] { decode(); });
    Q_EMIT stateChanged();
}

void PitchFollower::decode() {
    m_decoding.start(
        [heard = m_heard, options = m_options](const Job&) {
            const auto curve = std::make_shared<const F0Track>(decodeF0(heard->grid, heard->frames, options));
            return std::pair{curve, std::make_shared<const Notes>(soloNotes(*curve))};
        },
        [this](const auto& decoded) { Q_EMIT curveChanged(decoded.first, decoded.second); });
}

} // namespace pitchlens
