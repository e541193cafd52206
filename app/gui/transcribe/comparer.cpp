#include "transcribe/comparer.h"

#include "inference/activation_store.h"

namespace pitchlens {
namespace {

Notes shifted(Notes notes, double seconds) {
    for (Note& note : notes) {
        note.onset += seconds;
        note.offset += seconds;
    }
    return notes;
}

} // namespace

Comparer::Comparer(ModelSource models, const Viewport& viewport, ComparisonLayer& layer)
    : m_models(std::move(models)), m_viewport(viewport), m_layer(layer) {
    connect(&viewport, &Viewport::selectionChanged, this, &Comparer::refresh);
    connect(&m_transcribing, &BackgroundTask::progressed, this, &Comparer::progressed);
    for (const BackgroundTask* task : {&m_transcribing, &m_refreshing})
        connect(task, &BackgroundTask::failed, this, [this](const QString& message) {
            const QString text = tr("Cannot compare with %1: %2").arg(m_name, message);
            clear();
            Q_EMIT failed(text);
        });
}

void Comparer::setRecording(const Recording& recording) {
    m_recording = recording;
    if (m_usesModel)
        runModel();
}

void Comparer::setEstimate(std::shared_ptr<const Notes> notes, double secondsHeard) {
    m_estimate = std::move(notes);
    m_secondsHeard = secondsHeard;
    compare();
}

void Comparer::useNotes(NamedNotes reference) {
    replaceReference(reference.name.isEmpty() ? tr("Reference") : reference.name, false);
    sortNotes(reference.notes);
    m_reference = std::make_shared<Notes>(std::move(reference.notes));
    compare();
}

void Comparer::useModel(const std::string& name) {
    replaceReference(QString::fromStdString(name), true);
    runModel();
}

void Comparer::clear() {
    replaceReference({}, false);
}

void Comparer::setOffset(double seconds) {
    m_offset = seconds;
    compare();
}

void Comparer::replaceReference(const QString& name, bool usesModel) {
    withdraw();
    m_name = name;
    m_usesModel = usesModel;
    m_offset = 0;
    Q_EMIT referenceChanged();
}

void Comparer::runModel() {
    withdraw();
    m_transcribing.start(
        [recording = m_recording, name = m_name.toStdString(), load = m_models.load](const Job& job) {
            ActivationStore store(recording.file, load(name), recording.channel);
            store.compute(job);
            return std::make_shared<const Notes>(
                store.decode(store.model().decoderOptions().thresholds, {job.stop}));
        },
        [this](std::shared_ptr<const Notes> notes) {
            m_reference = std::move(notes);
            compare();
        });
    Q_EMIT progressed(0);
}

void Comparer::withdraw() {
    m_transcribing.cancel();
    m_refreshing.cancel();
    m_reference.reset();
    if (m_layer.comparison()) {
        m_layer.setComparison({});
        Q_EMIT startedOrEnded();
    }
}

void Comparer::compare() {
    m_mustMatch = true;
    refresh();
}

void Comparer::refresh() {
    if (m_reference)
        m_refreshing.whenFree([this] { score(); });
}

void Comparer::score() {
    const auto known = std::exchange(m_mustMatch, false) ? nullptr : m_layer.comparison();
    const Range heard{0, m_secondsHeard};
    const Range passage = m_viewport.selection().value_or(heard);
    m_refreshing.start(
        [known, heard, passage, reference = m_reference, estimate = m_estimate,
         offset = m_offset](const Job&) {
            const auto comparison = known ? known
                                          : std::make_shared<const NoteComparison>(
                                                compareNotes(shifted(*reference, offset), *estimate, heard));
            return std::pair(comparison, scorePassage(*comparison, passage));
        },
        [this, passage](const auto& result) {
            const auto& [comparison, scores] = result;
            const bool isFirst = !m_layer.comparison();
            if (comparison != m_layer.comparison())
                m_layer.setComparison(comparison);
            if (isFirst)
                Q_EMIT startedOrEnded();
            Q_EMIT scored(scores, passage);
        });
}

} // namespace pitchlens
