#include "transcribe/transcriber.h"

namespace pitchlens {

Transcriber::Transcriber(ModelSource models) : m_models(std::move(models)) {
    connect(&m_running, &BackgroundTask::progressed, this, [this](double fraction) {
        Q_EMIT progressed(fraction);
        // Each decode starts from the beginning, so they are spaced out as the store grows.
        if (!m_fillIn.isActive())
            m_fillIn.start(100 + std::lround(secondsDone() / 2));
    });
    m_fillIn.setSingleShot(true);
    connect(&m_fillIn, &QTimer::timeout, this, &Transcriber::showGrowth);
    connect(&m_running, &BackgroundTask::failed, this, &Transcriber::cancel);
    connect(&m_running, &BackgroundTask::failed, this, &Transcriber::failed);
    connect(&m_decoding, &BackgroundTask::failed, this, &Transcriber::failed);
}

void Transcriber::start(const Recording& recording, const std::string& modelName) {
    clear();
    m_state = State::Running;
    m_running.start(
        [recording, modelName, load = m_models.load,
         loaded = modelName == m_modelName ? m_model : nullptr](const Job&) {
            const auto model = loaded ? loaded : load(modelName);
            return Prepared{model,
                            std::make_shared<ActivationStore>(recording.file, model, recording.channel)};
        },
        [this, modelName](Prepared prepared) { run(modelName, std::move(prepared)); });
    Q_EMIT progressed(0);
    Q_EMIT stateChanged();
}

void Transcriber::clear() {
    m_running.cancel();
    m_decoding.cancel();
    m_fillIn.stop();
    m_store.reset();
    m_state = State::Idle;
    Q_EMIT storeChanged();
    Q_EMIT notesChanged(std::make_shared<Notes>(), false);
    Q_EMIT stateChanged();
}

void Transcriber::run(const std::string& modelName, Prepared prepared) {
    m_model = std::move(prepared.model);
    m_store = std::move(prepared.store);
    if (std::exchange(m_modelName, modelName) != modelName)
        m_thresholds = m_defaults = m_model->decoderOptions().thresholds;
    m_running.start([this, store = m_store](const TaskJob& job) {
        store->compute(job);
        job.post([this] { finish(State::Complete); });
    });
    Q_EMIT thresholdsChanged();
    Q_EMIT storeChanged();
}

void Transcriber::cancel() {
    if (m_state == State::Running)
        finish(State::Stopped);
}

void Transcriber::finish(State state) {
    m_running.cancel();
    m_state = state;
    showGrowth();
    Q_EMIT stateChanged();
}

double Transcriber::secondsDone() const {
    return m_store ? m_model->grid().seconds(m_store->frameCount()) : 0;
}

void Transcriber::setThresholds(const Thresholds& thresholds) {
    m_thresholds = thresholds;
    decode();
    Q_EMIT thresholdsChanged();
}

void Transcriber::showGrowth() {
    m_fillIn.stop();
    decode();
    Q_EMIT storeGrew();
}

/// A decode that is under way is left to finish, or a slider in steady motion would never show a result.
void Transcriber::decode() {
    m_decodeAgain = m_decoding.isRunning();
    if (m_decodeAgain || !m_store)
        return;
    m_decoding.start(
        [store = m_store, thresholds = m_thresholds](const Job& job) {
            return std::make_shared<const Notes>(store->decode(thresholds, {job.stop}));
        },
        [this](const std::shared_ptr<const Notes>& notes) {
            const bool final = m_state == State::Complete && !m_decodeAgain;
            if (m_decodeAgain)
                decode();
            Q_EMIT notesChanged(notes, final);
        });
}

} // namespace pitchlens
