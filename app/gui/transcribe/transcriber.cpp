#include "transcribe/transcriber.h"

namespace pitchlens {

namespace {

Thresholds lowered(const Thresholds& thresholds) {
    constexpr double share = 0.5;
    return {std::max(Thresholds::lowestProbability, share * thresholds.onset),
            std::max(Thresholds::lowestProbability, share * thresholds.sounding), thresholds.shortestNote};
}

} // namespace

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

void Transcriber::start(const Recording& recording, const std::string& modelName,
                        const std::optional<Thresholds>& thresholds) {
    clear();
    m_state = State::Running;
    m_running.start(
        [recording, modelName, load = m_models.load,
         loaded = modelName == m_modelName ? m_model : nullptr](const Job&) {
            const auto model = loaded ? loaded : load(modelName);
            return Prepared{model,
                            std::make_shared<ActivationStore>(recording.file, model, recording.channel)};
        },
        [this, modelName, thresholds](Prepared prepared) {
            run(modelName, std::move(prepared), thresholds);
        });
    Q_EMIT progressed(0);
    Q_EMIT stateChanged();
}

void Transcriber::clear() {
    m_running.cancel();
    m_decoding.cancel();
    m_fillIn.stop();
    m_store.reset();
    m_state = State::Idle;
    decodeFaintNotes();
    Q_EMIT storeChanged();
    Q_EMIT notesChanged(std::make_shared<Notes>(), false);
    Q_EMIT stateChanged();
}

void Transcriber::run(const std::string& modelName, Prepared prepared,
                      const std::optional<Thresholds>& thresholds) {
    m_model = std::move(prepared.model);
    m_store = std::move(prepared.store);
    if (std::exchange(m_modelName, modelName) != modelName)
        m_thresholds = m_defaults = m_model->decoderOptions().thresholds;
    m_thresholds = thresholds.value_or(m_thresholds);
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
    Q_EMIT thresholdsMoved();
    refresh();
    Q_EMIT thresholdsChanged();
}

void Transcriber::showGrowth() {
    m_fillIn.stop();
    refresh();
    Q_EMIT storeGrew();
}

void Transcriber::refresh() {
    if (m_store)
        m_decoding.whenFree([this] { decode(); });
}

void Transcriber::decode() {
    m_decoding.start(
        [store = m_store, thresholds = m_thresholds](const Job& job) {
            return std::make_shared<const Notes>(store->decode(thresholds, {job.stop}));
        },
        [this](const std::shared_ptr<const Notes>& notes) {
            Q_EMIT notesChanged(notes, m_state == State::Complete && !m_decoding.hasWaiting());
            if (m_findsFaintNotes)
                decodeFaintNotes();
        });
}

void Transcriber::setFindsFaintNotes(bool finds) {
    m_findsFaintNotes = finds;
    decodeFaintNotes();
}

void Transcriber::decodeFaintNotes() {
    if (!m_findsFaintNotes || !m_store) {
        m_decodingFaint.cancel();
        Q_EMIT faintNotesChanged(std::make_shared<Notes>());
        return;
    }
    m_decodingFaint.start(
        [store = m_store, thresholds = lowered(m_thresholds)](const Job& job) {
            return std::make_shared<const Notes>(store->decode(thresholds, {job.stop}));
        },
        [this](const std::shared_ptr<const Notes>& notes) { Q_EMIT faintNotesChanged(notes); });
}

} // namespace pitchlens
