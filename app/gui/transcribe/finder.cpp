#include "transcribe/finder.h"

#include "music/solo_notes.h"

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

// The topics of notices.
constexpr const char* aboutModel = "model";
constexpr const char* aboutNotes = "notes";
constexpr const char* aboutCurve = "curve";

} // namespace

Finder::Finder(Desk& desk, ModelSource models, ActivationLayer& activations, QAction* importModel)
    : m_desk(desk),
      m_models(std::move(models)),
      m_importModel(importModel),
      m_transcriber(m_models),
      m_follower(m_models),
      m_panel(new ModelPanel(m_transcriber, desk.document, m_curvePanel)) {
    connect(m_panel, &ModelPanel::transcriptionWanted, this, [this] {
        m_curvePanel->setSolo(false);
        releaseNotes();
        transcribe();
    });
    connect(m_panel, &ModelPanel::channelChosen, this, [this] {
        m_recording.channel = m_panel->channel();
        releaseNotes();
        releaseCurve();
        followPitch();
        transcribe();
        Q_EMIT channelChanged();
    });
    connectTranscriber(activations);
    connectFollower();
}

void Finder::connectTranscriber(ActivationLayer& activations) {
    connect(&m_transcriber, &Transcriber::notesChanged, this, &Finder::showNotes);
    connect(&m_transcriber, &Transcriber::faintNotesChanged, &m_desk.document, &Document::setFaintNotes);
    connect(&m_transcriber, &Transcriber::thresholdsMoved, this, &Finder::releaseNotes);
    connect(&m_transcriber, &Transcriber::storeGrew, &activations, &ActivationLayer::refresh);
    connect(&m_transcriber, &Transcriber::storeChanged, this, [this, &activations] {
        if (const auto& store = m_transcriber.store())
            activations.setStore(store, m_desk.viewport.duration());
        else
            activations.clear();
        m_desk.enableCommands();
    });
    connect(&m_transcriber, &Transcriber::failed, this,
            [this](const QString& cause) { m_desk.notices->post(aboutNotes, Notice::Failure, cause); });
}

void Finder::connectFollower() {
    connect(m_curvePanel, &CurvePanel::soloChosen, this, [this] {
        releaseNotes();
        transcribe();
    });
    connect(m_curvePanel, &CurvePanel::optionsChosen, this, &Finder::releaseCurve);
    connect(m_curvePanel, &CurvePanel::modelChosen, this, [this] {
        releaseCurve();
        followPitch();
        if (m_showsSolo != m_curvePanel->isSolo())
            Q_EMIT m_curvePanel->soloChosen();
    });
    connect(&m_follower, &PitchFollower::curveChanged, this, [this](const auto& curve, const auto& notes) {
        if (!m_holdsCurve)
            m_desk.document.setFoundCurve(curve);
        m_soloNotes = notes;
        if (m_showsSolo)
            showNotes(notes, m_follower.isComplete());
    });
    connect(&m_follower, &PitchFollower::failed, this,
            [this](const QString& cause) { m_desk.notices->post(aboutCurve, Notice::Failure, cause); });
}

void Finder::start(const Recording& recording, const std::string& model,
                   const std::optional<ModelSettings>& saved) {
    m_recording = recording;
    m_panel->setChannels(recording.info.channels, recording.channel);
    m_recording.channel = m_panel->channel();
    m_holdsNotes = m_holdsCurve = saved && saved->isComplete;
    listModels(model);
    if (saved) {
        m_panel->setModels(m_models.names(), saved->model);
        m_curvePanel->setModels(m_models.f0Names(), saved->curveModel);
        m_curvePanel->setSolo(saved->isSolo);
    }
    followPitch(saved ? saved->curveOptions : std::nullopt);
    transcribe(saved ? saved->thresholds : std::nullopt);
    Q_EMIT channelChanged();
    if (m_holdsNotes)
        Q_EMIT notesFound(true);
}

void Finder::refreshModels(const std::string& chosen) {
    const std::string before = m_panel->model();
    const std::string curveBefore = m_curvePanel->model();
    listModels(chosen);
    if (!chosen.empty())
        m_transcriber.forgetModel(); // the name may now stand for other weights
    if (m_recording.file.empty() || (chosen.empty() && m_holdsNotes))
        return;
    if (m_curvePanel->model() != curveBefore || (!chosen.empty() && chosen == curveBefore)) {
        releaseCurve();
        followPitch();
    }
    if (!chosen.empty() || m_panel->model() != before || m_showsSolo != m_curvePanel->isSolo()) {
        releaseNotes();
        transcribe();
    }
}

void Finder::catchUp() {
    Document& document = m_desk.document;
    if (!m_holdsCurve && m_follower.isLagging())
        document.setFoundCurve(std::make_shared<F0Track>(m_follower.decodeNow()));
    if (!m_holdsNotes && m_showsSolo && m_follower.isLagging())
        document.setFoundNotes(std::make_shared<Notes>(soloNotes(m_follower.decodeNow())));
    else if (!m_holdsNotes && m_transcriber.isLagging())
        document.setFoundNotes(
            std::make_shared<Notes>(m_transcriber.store()->decode(m_transcriber.thresholds())));
}

ModelSettings Finder::analysis() const {
    const ModelSettings& saved = m_desk.document.project().analysis;
    return {.model = m_panel->model(),
            .thresholds = m_transcriber.store() ? m_transcriber.thresholds()
                          : m_holdsNotes        ? saved.thresholds
                                                : std::nullopt,
            .curveModel = m_curvePanel->model(),
            .curveOptions = m_follower.isComplete() ? m_follower.options()
                            : m_holdsCurve          ? saved.curveOptions
                                                    : std::nullopt,
            .isSolo = m_showsSolo,
            .isComplete = std::isinf(secondsHeard()) &&
                          (m_holdsCurve || m_follower.isComplete() || m_curvePanel->model().empty())};
}

bool Finder::hasBegun() const {
    return m_holdsNotes || (m_showsSolo ? m_follower.isComplete() : m_transcriber.store() != nullptr);
}

double Finder::secondsHeard() const {
    const auto& store = m_transcriber.store();
    const bool isWhole =
        m_holdsNotes || (m_showsSolo ? m_follower.isComplete() : store && store->isComplete());
    return isWhole ? HUGE_VAL : m_transcriber.secondsDone();
}

void Finder::listModels(const std::string& wanted) {
    const bool wantsCurve = !wanted.empty() && m_models.isF0(wanted);
    m_panel->setModels(m_models.names(), wantsCurve ? "" : wanted);
    m_curvePanel->setModels(m_models.f0Names(), wantsCurve ? std::optional(wanted) : std::nullopt);
    if (!wanted.empty())
        m_curvePanel->setSolo(wantsCurve);
}

void Finder::transcribe(const std::optional<Thresholds>& thresholds) {
    for (const char* topic : {aboutModel, aboutNotes})
        m_desk.notices->withdraw(topic);
    m_showsSolo = m_curvePanel->isSolo();
    if (const std::string model = m_panel->model(); !model.empty() && !m_showsSolo)
        return m_transcriber.start(m_recording, model, thresholds);
    m_transcriber.clear();
    if (m_showsSolo)
        return showNotes(m_soloNotes, m_follower.isComplete());
    m_desk.notices->post(aboutModel, Notice::Information,
                         tr("No model is installed, so there are no notes yet. Import a Pitchlens model "
                            "file, or nmp.onnx from Spotify's basic-pitch package."),
                         m_importModel);
}

void Finder::followPitch(const std::optional<F0Options>& options) {
    m_desk.notices->withdraw(aboutCurve);
    m_follower.start(m_recording, m_curvePanel->model(), options);
}

void Finder::releaseNotes() {
    m_holdsNotes = false;
    Q_EMIT settingsChanged();
}

void Finder::releaseCurve() {
    m_holdsCurve = false;
    m_holdsNotes = m_holdsNotes && !m_showsSolo;
    Q_EMIT settingsChanged();
}

void Finder::showNotes(Document::SharedNotes notes, bool final) {
    if (m_holdsNotes)
        return;
    if (final && notes->empty())
        m_desk.notices->post(aboutNotes, Notice::Information,
                             tr("No notes were found. If there should be some, lower the thresholds."));
    else if (final)
        m_desk.notices->withdraw(aboutNotes);
    m_desk.document.setFoundNotes(std::move(notes));
    Q_EMIT notesFound(final);
}

} // namespace pitchlens
