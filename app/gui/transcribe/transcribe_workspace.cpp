#include "transcribe/transcribe_workspace.h"

#include "forms.h"
#include "timeline/axes.h"
#include "transcribe/note_export.h"
#include "transcribe/transport_bar.h"

#include "music/solo_notes.h"
#include "support/text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

// The topics of notices.
constexpr const char* aboutOpening = "opening";
constexpr const char* aboutRecording = "recording";
constexpr const char* aboutModel = "model";
constexpr const char* aboutNotes = "notes";
constexpr const char* aboutCurve = "curve";
constexpr const char* aboutReference = "reference";
constexpr const char* aboutExport = "export";

QString describe(const AudioInfo& info) {
    const QString channels = info.channels == 1   ? QObject::tr("mono")
                             : info.channels == 2 ? QObject::tr("stereo")
                                                  : QObject::tr("%1 channels").arg(info.channels);
    return QObject::tr("%1 kHz, %2").arg(info.rate / 1000.0).arg(channels);
}

QWidget* makeWelcomePage(const Shell& shell) {
    const auto button = [](const QString& text, const QAction* action) {
        auto* made = new QPushButton(text);
        QObject::connect(made, &QPushButton::clicked, action, &QAction::trigger);
        return made;
    };
    return welcomePage(
        "pitchlens", QObject::tr("See the notes in a recording"),
        QObject::tr("Pitchlens finds them, draws them over the sound and exports them as MIDI."),
        {button(QObject::tr("Open a recording…"), shell.open),
         button(QObject::tr("Try the demo piece"), shell.openDemo)},
        QObject::tr("You can also drop an audio or video file on this window."));
}

} // namespace

TranscribeWorkspace::TranscribeWorkspace(const Shell& shell)
    : m_models(shell.services.models),
      m_links(*shell.links),
      m_transcriber(m_models),
      m_follower(m_models),
      m_comparer(m_models, m_viewport, m_layers.comparison),
      m_player(m_viewport, shell.services.findSoundOutput),
      m_export(makeAction(this, tr("&Export MIDI…"), {}, {QKeySequence("Ctrl+E")})),
      m_exportCurve(makeAction(this, tr("Export &Pitch Curve…"), {}, {QKeySequence("Ctrl+Shift+E")})),
      m_compare(makeAction(this, tr("&Compare with Notes…"), {}, {QKeySequence("Ctrl+R")})),
      m_importModel(makeAction(this, tr("&Import a Model…"))),
      m_pages(new QStackedWidget) {
    m_layers.activations.setVisible(false);
    m_export->setIcon(themedIcon("export", &Theme::onAccent));
    shell.fileMenu->addActions({m_export, m_exportCurve, m_compare, m_importModel});
    connect(m_compare, &QAction::triggered, m_reference, &ReferencePanel::chooseFile);
    connect(m_export, &QAction::triggered, this, &TranscribeWorkspace::exportNotes);
    connect(m_exportCurve, &QAction::triggered, this, &TranscribeWorkspace::exportCurve);
    connect(m_importModel, &QAction::triggered, this, &TranscribeWorkspace::importModel);

    m_pages->addWidget(makeWelcomePage(shell));
    m_pages->addWidget(makeRecordingPage(shell));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_fileNotices);
    column->addWidget(m_pages, 1);

    connect(m_inspector, &Inspector::transcriptionWanted, this, [this] {
        m_curvePanel->setSolo(false);
        transcribe();
    });
    connect(m_inspector, &Inspector::channelChosen, this, &TranscribeWorkspace::useChannel);
    connect(&m_links, &Links::modelsChanged, this, &TranscribeWorkspace::refreshModels);
    connectTranscriber();
    connectFollower();
    connectComparer();
    reportFailures();
    enableActions();
}

TranscribeWorkspace::~TranscribeWorkspace() {
    delete m_pages; // before the members that its widgets refer to
}

QWidget* TranscribeWorkspace::makeRecordingPage(const Shell& shell) {
    m_view = new RecordingView(m_viewport, m_tool, m_layers, this, shell.viewMenu);
    m_inspector = new Inspector(m_transcriber, m_layers, m_curvePanel, m_reference);
    m_comparisonBar = new ComparisonBar(m_comparer, m_layers.comparison, m_viewport, this, shell.viewMenu);
    auto* transport = new TransportBar(m_player, m_viewport, this, shell.playbackMenu);
    connect(m_view, &RecordingView::readoutChanged, transport, &TransportBar::setReadout);
    connect(m_comparisonBar, &ComparisonBar::jumped, transport, &TransportBar::setReadout);

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeHeader(), 0, 0, 1, 2);
    grid->addWidget(m_notices, 1, 0); // beside the inspector: a notice must not move a slider in use
    grid->addWidget(m_view, 2, 0);
    grid->addWidget(m_comparisonBar, 3, 0);
    grid->addWidget(m_inspector, 1, 1, 3, 1);
    grid->addWidget(transport, 4, 0, 1, 2);
    grid->setRowStretch(2, 1);
    return page;
}

QWidget* TranscribeWorkspace::makeHeader() {
    auto* header = withRole(new QFrame, "top");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 6, 14, 6);
    row->setSpacing(3);
    row->addWidget(m_title);
    row->addSpacing(10);
    row->addWidget(m_details, 1);
    for (QAction* action : m_view->buttonActions())
        action ? row->addWidget(toolButton(action)) : row->addSpacing(14);
    row->addSpacing(14);
    row->addWidget(withRole(toolButton(m_export, Qt::ToolButtonTextBesideIcon), "primary"));
    return header;
}

void TranscribeWorkspace::connectTranscriber() {
    connect(&m_transcriber, &Transcriber::notesChanged, this, &TranscribeWorkspace::showNotes);
    connect(&m_transcriber, &Transcriber::storeGrew, &m_layers.activations, &ActivationLayer::refresh);
    connect(&m_transcriber, &Transcriber::storeChanged, this, [this] {
        if (const auto& store = m_transcriber.store())
            m_layers.activations.setStore(store, m_viewport.duration());
        else
            m_layers.activations.clear();
        enableActions();
    });
}

void TranscribeWorkspace::connectFollower() {
    connect(m_curvePanel, &CurvePanel::soloChosen, this, &TranscribeWorkspace::transcribe);
    connect(m_curvePanel, &CurvePanel::modelChosen, this, [this] {
        followPitch();
        if (m_showsSolo != m_curvePanel->isSolo())
            transcribe();
    });
    connect(&m_follower, &PitchFollower::stateChanged, this, &TranscribeWorkspace::enableActions);
    connect(&m_follower, &PitchFollower::curveChanged, this, [this](const auto& curve, const auto& notes) {
        m_layers.curve.setCurve(curve);
        m_soloNotes = notes;
        if (m_showsSolo)
            showNotes(notes, m_follower.isComplete());
    });
}

void TranscribeWorkspace::connectComparer() {
    connect(&m_comparer, &Comparer::referenceChanged, this, [this] { m_notices->withdraw(aboutReference); });
    connect(&m_comparer, &Comparer::startedOrEnded, this, [this] {
        const bool automatic = m_automaticPitch == m_viewport.pitch();
        m_view->arrange();
        if (m_layers.comparison.comparison())
            m_view->includeNotes();
        if (automatic)
            m_automaticPitch = m_viewport.pitch();
        enableActions();
    });
}

void TranscribeWorkspace::reportFailures() {
    const auto report = [](auto* source, auto signal, NoticeBoard* board, const char* topic, Notice kind) {
        connect(source, signal, board, [=](const QString& text) { board->post(topic, kind, text); });
    };
    report(&m_opening, &BackgroundTask::failed, m_fileNotices, aboutOpening, Notice::Failure);
    report(&m_measuring, &BackgroundTask::failed, m_notices, aboutRecording, Notice::Failure);
    report(&m_measuring, &BackgroundTask::warned, m_notices, aboutRecording, Notice::Warning);
    report(&m_layers.spectrogram, &TiledLayer::failed, m_notices, aboutRecording, Notice::Failure);
    report(&m_transcriber, &Transcriber::failed, m_notices, aboutNotes, Notice::Failure);
    report(&m_follower, &PitchFollower::failed, m_notices, aboutCurve, Notice::Failure);
    report(&m_comparer, &Comparer::failed, m_notices, aboutReference, Notice::Failure);
    report(m_reference, &ReferencePanel::failed, m_notices, aboutReference, Notice::Failure);
    report(&m_importing, &BackgroundTask::failed, m_fileNotices, aboutOpening, Notice::Failure);
}

void TranscribeWorkspace::open(const QString& path) {
    if (!ReferencePanel::holdsNotes(path))
        openRequest({.file = path.toStdString()});
    else if (!m_recording.file.empty())
        m_reference->openFile(path);
    else
        m_fileNotices->post(
            aboutOpening, Notice::Information,
            tr("“%1” is not a recording. Open one first, and then compare it with these notes.")
                .arg(QFileInfo(path).fileName()));
}

void TranscribeWorkspace::openRequest(const RecordingRequest& request) {
    m_opening.start([file = request.file](const Job&) { return openAudio(file)->info(); },
                    [this, request](const AudioInfo& info) {
                        showRecording(request, info);
                        Q_EMIT opened(QString::fromStdString(request.file));
                    });
}

void TranscribeWorkspace::showRecording(const RecordingRequest& request, const AudioInfo& info) {
    m_player.pause();
    m_fileNotices->withdrawAll();
    m_notices->withdrawAll();
    m_recording = {request.file, info};
    m_viewport.reset(info.seconds());
    if (request.moment) {
        m_viewport.seek(*request.moment);
        m_viewport.reveal(m_viewport.cursor());
    }
    m_automaticPitch = m_viewport.pitch();
    m_title->setText(QString::fromStdString(m_recording.file.filename()));
    m_details->setText(describe(m_recording.info));
    setWindowTitle(m_title->text());
    m_inspector->setChannels(info.channels, request.channel);
    listModels(request.model);
    m_reference->setRecordingFile(request.file);
    if (request.reference || !m_comparer.usesModel())
        m_comparer.clear(); // those notes were another recording's
    m_pages->setCurrentIndex(1);
    m_view->setFocus();
    useChannel();
    if (request.reference)
        m_comparer.useNotes(*request.reference);
    measureRecording();
    enableActions();
}

void TranscribeWorkspace::measureRecording() {
    m_view->overview().setPeaks({});
    m_measuring.start(
        [this, file = m_recording.file](const TaskJob& job) {
            const auto showPartial = [&](const WaveformPeaks& peaks) {
                job.post([this, peaks] { m_view->overview().setPeaks(peaks); });
            };
            return measurePeaks(file, showPartial, job);
        },
        [this](WaveformPeaks peaks) {
            // Some compressed files only estimate their length, and a damaged one overstates it.
            const bool longerThanDeclared = peaks.seconds > m_viewport.duration() + 0.01;
            m_viewport.setDuration(peaks.seconds);
            m_view->overview().setPeaks(std::move(peaks));
            if (!longerThanDeclared)
                return;
            m_layers.spectrogram.setRecording(m_recording.file, m_recording.channel, m_viewport.duration());
            if (const auto& store = m_transcriber.store())
                m_layers.activations.setStore(store, m_viewport.duration());
        });
}

void TranscribeWorkspace::useChannel() {
    m_recording.channel = m_inspector->channel();
    m_layers.spectrogram.setRecording(m_recording.file, m_recording.channel, m_viewport.duration());
    m_player.setRecording(m_recording);
    m_comparer.setRecording(m_recording);
    followPitch();
    transcribe();
}

void TranscribeWorkspace::followPitch() {
    m_notices->withdraw(aboutCurve);
    m_follower.start(m_recording, m_curvePanel->model());
}

void TranscribeWorkspace::transcribe() {
    for (const char* topic : {aboutModel, aboutNotes, aboutExport})
        m_notices->withdraw(topic);
    m_showsSolo = m_curvePanel->isSolo();
    if (m_showsSolo) {
        m_transcriber.clear();
        return showNotes(m_soloNotes, m_follower.isComplete());
    }
    if (const std::string model = m_inspector->model(); !model.empty())
        return m_transcriber.start(m_recording, model);
    m_transcriber.clear();
    m_notices->post(aboutModel, Notice::Information,
                    tr("No model is installed, so there are no notes yet. Import a Pitchlens model file, "
                       "or nmp.onnx from Spotify's basic-pitch package."),
                    m_importModel);
}

void TranscribeWorkspace::showNotes(std::shared_ptr<const Notes> notes, bool final) {
    if (final && notes->empty())
        m_notices->post(aboutNotes, Notice::Information,
                        tr("No notes were found. If there should be some, lower the thresholds."));
    else if (final)
        m_notices->withdraw(aboutNotes);
    const bool whole =
        m_showsSolo ? m_follower.isComplete() : m_transcriber.state() == Transcriber::State::Complete;
    m_comparer.setEstimate(notes, std::max(m_transcriber.secondsDone(), whole ? m_viewport.duration() : 0));
    m_layers.notes.setNotes(std::move(notes));
    if (m_automaticPitch == m_viewport.pitch()) {
        m_view->includeNotes();
        m_automaticPitch = final ? std::nullopt : std::optional(m_viewport.pitch());
    }
}

void TranscribeWorkspace::enableActions() {
    for (QAction* action : actions())
        action->setEnabled(!m_recording.file.empty() || action == m_importModel);
    m_export->setEnabled(m_showsSolo ? m_follower.isComplete() : m_transcriber.store() != nullptr);
    m_exportCurve->setEnabled(m_follower.isComplete());
    for (QAction* jump : m_comparisonBar->jumpActions())
        jump->setEnabled(m_layers.comparison.comparison() != nullptr);
}

void TranscribeWorkspace::listModels(const std::string& wanted) {
    const std::vector<std::string> names = m_models.names();
    const bool wantsCurve = !wanted.empty() && m_models.isF0(wanted);
    m_inspector->setModels(names, wantsCurve ? "" : wanted);
    m_curvePanel->setModels(m_models.f0Names(), wantsCurve ? wanted : "");
    if (!wanted.empty())
        m_curvePanel->setSolo(wantsCurve);
    m_reference->setModels(names);
}

void TranscribeWorkspace::refreshModels(const std::string& chosen) {
    const std::string before = m_inspector->model();
    const std::string curveBefore = m_curvePanel->model();
    listModels(chosen);
    if (!chosen.empty())
        m_transcriber.forgetModel(); // the name may now stand for other weights
    if (m_recording.file.empty())
        return;
    if (m_curvePanel->model() != curveBefore || (!chosen.empty() && chosen == curveBefore))
        followPitch();
    if (!chosen.empty() || m_inspector->model() != before || m_showsSolo != m_curvePanel->isSolo())
        transcribe();
}

void TranscribeWorkspace::importModel() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Import a Model"), QDir::homePath(),
                                                      tr("Models (*.safetensors *.onnx *.ckpt)"));
    if (file.isEmpty())
        return;
    m_importing.start(
        [import = m_models.import, path = file.toStdString()](const Job&) { return import(path); },
        [this](const std::string& name) {
            m_fileNotices->post(aboutOpening, Notice::Information,
                                tr("Imported the model “%1”.").arg(QString::fromStdString(name)));
            m_links.announceModels(name);
        });
}

void TranscribeWorkspace::exportNotes() try {
    // The notes are decoded here, as those on the screen may lag behind a slider or the model.
    const bool whole = m_showsSolo || m_transcriber.store()->isComplete();
    const double duration = whole ? m_viewport.duration() : m_transcriber.secondsDone();
    const Notes notes = m_showsSolo ? soloNotes(m_follower.decodeNow())
                                    : m_transcriber.store()->decode(m_transcriber.thresholds());
    if (!whole && !confirm(this, tr("Export only a part of the recording?"),
                           tr("The first %1 of %2 has been transcribed.")
                               .arg(formatTime(duration, 0), formatTime(m_viewport.duration(), 0)),
                           tr("Export That Part")))
        return;
    if (const auto target = askForExportTarget(this, m_recording.file)) {
        writeNotes(target->file, target->format, notes, duration);
        m_notices->post(aboutExport, Notice::Information,
                        tr("Exported %1 to %2")
                            .arg(QString::fromStdString(counted(notes.size(), "note")),
                                 QString::fromStdString(target->file)));
    }
} catch (const std::exception& error) {
    m_notices->post(aboutExport, Notice::Failure, error.what());
}

void TranscribeWorkspace::exportCurve() try {
    const F0Track curve = m_follower.decodeNow();
    const std::filesystem::path suggestion = m_recording.file.parent_path() / m_recording.file.stem();
    if (const auto target = askWhereToSave(this, tr("Export Pitch Curve"), suggestion,
                                           {{tr("Table of pitches"), {".f0.csv", ".csv"}}})) {
        writeF0Table(target->file, curve);
        m_notices->post(aboutExport, Notice::Information,
                        tr("Exported the pitch curve to %1").arg(QString::fromStdString(target->file)));
    }
} catch (const std::exception& error) {
    m_notices->post(aboutExport, Notice::Failure, error.what());
}

} // namespace pitchlens
