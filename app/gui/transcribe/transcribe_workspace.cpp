#include "transcribe/transcribe_workspace.h"

#include "forms.h"
#include "path_text.h"
#include "transcribe/display_panel.h"
#include "transcribe/editing/edit_panel.h"
#include "transcribe/editing/note_commands.h"
#include "transcribe/editing/select_commands.h"
#include "transcribe/exporting/folder_transcriber.h"
#include "transcribe/measuring/measures_view.h"
#include "transcribe/sound_panel.h"
#include "transcribe/transport_bar.h"

#include "project/project_file.h"
#include "support/files.h"

#include <QFileInfo>
#include <QMenuBar>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

// The topics of notices.
constexpr const char* aboutOpening = "opening";
constexpr const char* aboutRecording = "recording";
constexpr const char* aboutReference = "reference";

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
      m_importer(shell, this, *m_fileNotices, aboutOpening),
      m_finder(m_desk, m_models, m_layers.activations, m_importer.action()),
      m_comparer(m_models, m_desk.viewport, m_layers.comparison),
      m_player(m_desk, shell.services.findSoundOutput),
      m_fineTuner(new FineTuner(shell, *m_jobNotices)),
      m_pages(new QStackedWidget) {
    m_layers.activations.setVisible(false);
    m_desk.snapshot = [this] { return snapshot(); };
    addFileCommands(shell.fileMenu);
    addEditMenus(shell);

    m_pages->addWidget(makeWelcomePage(shell));
    m_pages->addWidget(makeRecordingPage(shell));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* strip :
         std::initializer_list<QWidget*>{m_fileNotices, m_jobNotices, m_folderTasks, m_fineTuner})
        column->addWidget(strip);
    column->addWidget(m_pages, 1);

    connectFinder();
    connectComparer();
    reportFailures();
    enableActions();
}

TranscribeWorkspace::~TranscribeWorkspace() {
    m_desk.document.history().blockSignals(true); // it clears itself when it is destroyed
    delete m_pages;                               // before the members that its widgets refer to
}

void TranscribeWorkspace::addFileCommands(QMenu* menu) {
    m_keeper = std::make_unique<Keeper>(m_desk, menu);
    connect(m_keeper.get(), &Keeper::loaded, this, [this](const Project& project, const AudioInfo& info) {
        m_opening.cancel();
        show(project, info, {}, true);
    });
    connect(m_keeper.get(), &Keeper::stateChanged, this, &TranscribeWorkspace::showTitle);
    connect(m_keeper.get(), &Keeper::fileUsed, this, &Workspace::opened);
    menu->addSeparator();
    m_exporter = std::make_unique<Exporter>(m_desk, m_finder, m_player, m_layers, *m_exportTasks, menu);
    m_exporter->notesAction()->setIcon(themedIcon("export", &Theme::onAccent));
    menu->addSeparator();

    m_desk.addCommand(menu, tr("&Compare with Notes…"), "Ctrl+R", {}, [this] { m_reference->chooseFile(); });
    auto* folders = new FolderTranscriber(m_models, m_finder, *m_jobNotices);
    m_folderTasks = folders;
    m_transcribeFolder = makeAction(this, tr("&Transcribe a Folder…"));
    menu->addActions({m_transcribeFolder, m_importer.action()});
    connect(m_transcribeFolder, &QAction::triggered, folders, [this, folders] {
        m_finder.refreshModels({});
        folders->ask();
    });
    connect(m_fineTuner, &FineTuner::accepted, &m_importer, &ModelImporter::import);
}

void TranscribeWorkspace::addEditMenus(const Shell& shell) {
    const auto addMenu = [&](const QString& title) {
        auto* menu = new QMenu(title, shell.menuBar);
        addAction(shell.menuBar->insertMenu(shell.viewMenu->menuAction(), menu));
        return menu;
    };
    QMenu* edit = addMenu(tr("&Edit"));
    addEditCommands(m_desk, edit);
    edit->addSeparator();
    addSelectCommands(m_desk, edit);

    QMenu* notes = addMenu(tr("&Notes"));
    m_editing = m_desk.addCommand(notes, tr("&Edit with the Mouse"), "E", {}, [this] {
        m_noteTool.setEditing(m_editing->isChecked());
        m_finder.transcriber().setFindsFaintNotes(m_editing->isChecked());
        if (m_editing->isChecked())
            m_inspector->showPageOf(m_editPanel);
    });
    m_editing->setCheckable(true);
    m_editing->setIcon(themedIcon("edit"));
    m_editing->setIconText(tr("Edit"));
    notes->addSeparator();
    addNoteCommands(m_desk, notes);
    m_desk.addCommand(notes, tr("&Label"), "F2", m_desk.withNotes(), [this] {
        m_inspector->showPageOf(m_editPanel);
        m_editPanel->focusLabel();
    });

    QMenu* passage = addMenu(tr("P&assage"));
    m_passages = std::make_unique<PassageEditor>(m_desk, m_models, *m_editTasks, passage);
    passage->addSeparator();
    QAction* fineTune = m_desk.addCommand(
        passage, tr("&Fine-tune on My Corrections…"), {},
        [this] { return !m_desk.document.marks().checked.empty(); },
        [this] { m_fineTuner->ask(snapshot()); });
    m_beats = std::make_unique<BeatEditor>(m_desk, m_layers, *m_editTasks, addMenu(tr("&Beats")),
                                           [this] { return m_player.heard(); });
    m_editPanel = new EditPanel(m_desk, m_beats->estimateAction(), fineTune);
}

QWidget* TranscribeWorkspace::makeRecordingPage(const Shell& shell) {
    m_view = new RecordingView(m_desk, m_layers, {m_passageTool, m_noteTool, *m_passages, *m_beats},
                               shell.viewMenu);
    auto* measures = new MeasuresView(m_desk);
    auto* split = new QSplitter(Qt::Vertical);
    split->setChildrenCollapsible(false);
    split->addWidget(m_view);
    split->addWidget(measures);
    split->setSizes({3000, 2000});
    measures->hide();
    QAction* showMeasures = m_desk.addCommand(shell.viewMenu, tr("&Measures"), "M", {},
                                              [measures] { measures->setVisible(measures->isHidden()); });
    showMeasures->setCheckable(true);
    showMeasures->setIcon(themedIcon("evaluation"));

    m_finder.panel()->addSection(tr("Compare"), m_reference);
    m_inspector->addPage(tr("Model"), m_finder.panel());
    m_inspector->addPage(tr("Edit"), m_editPanel);
    m_comparisonBar =
        new ComparisonBar(m_comparer, m_layers.comparison, m_desk.viewport, this, shell.viewMenu);
    auto* transport = new TransportBar(m_player, m_desk.viewport, this, shell.playbackMenu);
    shell.playbackMenu->addSeparator();
    m_inspector->addPage(tr("Sound"), makeSoundPanel(m_player, m_desk, shell.playbackMenu));
    m_inspector->addPage(tr("View"), makeDisplayPanel(m_layers));
    shell.playbackMenu->addSeparator();
    addCursorCommands(m_desk, shell.playbackMenu);
    connect(&m_desk, &Desk::said, transport, &TransportBar::setReadout);
    connect(m_comparisonBar, &ComparisonBar::jumped, transport, &TransportBar::setReadout);

    auto* middle =
        new QVBoxLayout; // notices stand beside the inspector, as they must not move a slider in use
    for (QWidget* strip :
         std::initializer_list<QWidget*>{m_desk.notices, m_editTasks, m_exportTasks, split, m_comparisonBar})
        middle->addWidget(strip, strip == split);
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    m_header =
        new RecordingHeader({m_editing, showMeasures}, m_view->buttonActions(), m_exporter->notesAction());
    grid->addWidget(m_header, 0, 0, 1, 2);
    grid->addLayout(middle, 1, 0);
    grid->addWidget(m_inspector, 1, 1);
    grid->addWidget(transport, 2, 0, 1, 2);
    grid->setRowStretch(1, 1);
    return page;
}

void TranscribeWorkspace::connectFinder() {
    connect(&m_links, &Links::modelsChanged, this, [this](const std::string& chosen) {
        m_finder.refreshModels(chosen);
        m_reference->setModels(m_models.names());
    });
    connect(&m_finder, &Finder::settingsChanged, m_keeper.get(), &Keeper::touch);
    connect(&m_finder, &Finder::channelChanged, this, [this] {
        const Recording& recording = m_finder.recording();
        m_layers.spectrogram.setRecording(recording.file, recording.channel, m_desk.viewport.duration());
        m_player.setRecording(recording);
        m_comparer.setRecording(recording);
    });
    connect(&m_finder, &Finder::notesFound, this, [this](bool final) {
        if (m_automaticPitch != m_desk.viewport.pitch())
            return;
        m_view->includeNotes();
        m_automaticPitch = final ? std::nullopt : std::optional(m_desk.viewport.pitch());
    });
}

void TranscribeWorkspace::connectComparer() {
    const auto compare = [this] {
        m_comparer.setEstimate(m_desk.document.notes(),
                               std::min(m_finder.secondsHeard(), m_desk.viewport.duration()));
    };
    connect(&m_desk.document, &Document::notesChanged, this, compare);
    connect(&m_finder, &Finder::channelChanged, this, compare);
    connect(&m_comparer, &Comparer::referenceChanged, this,
            [this] { m_desk.notices->withdraw(aboutReference); });
    connect(&m_comparer, &Comparer::startedOrEnded, this, [this] {
        const bool automatic = m_automaticPitch == m_desk.viewport.pitch();
        m_view->arrange();
        if (m_layers.comparison.comparison())
            m_view->includeNotes();
        if (automatic)
            m_automaticPitch = m_desk.viewport.pitch();
        enableActions();
    });
}

void TranscribeWorkspace::reportFailures() {
    const auto report = [](auto* source, auto signal, NoticeBoard* board, const char* topic, Notice kind) {
        connect(source, signal, board, [=](const QString& text) { board->post(topic, kind, text); });
    };
    report(&m_opening, &BackgroundTask::failed, m_fileNotices, aboutOpening, Notice::Failure);
    report(m_keeper.get(), &Keeper::failed, m_fileNotices, aboutOpening, Notice::Failure);
    report(&m_measuring, &BackgroundTask::failed, m_desk.notices, aboutRecording, Notice::Failure);
    report(&m_measuring, &BackgroundTask::warned, m_desk.notices, aboutRecording, Notice::Warning);
    report(&m_layers.spectrogram, &TiledLayer::failed, m_desk.notices, aboutRecording, Notice::Failure);
    report(&m_comparer, &Comparer::failed, m_desk.notices, aboutReference, Notice::Failure);
    report(m_reference, &ReferencePanel::failed, m_desk.notices, aboutReference, Notice::Failure);
    connect(m_editTasks, &TaskBar::failed, &m_desk, &Desk::complain);
}

void TranscribeWorkspace::open(const QString& path) {
    if (hasEnding(path.toStdString(), projectEnding)) {
        m_opening.cancel();
        return m_keeper->open(path.toStdString());
    }
    if (!ReferencePanel::holdsNotes(path))
        openRequest({.file = path.toStdString()});
    else if (!m_finder.recording().file.empty())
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
                        if (!m_keeper->mayDiscard())
                            return;
                        m_keeper->forgetFile();
                        show({request.file, info.seconds(), request.channel}, info, request.model, false);
                        if (request.moment) {
                            m_desk.viewport.seek(*request.moment);
                            m_desk.viewport.reveal(m_desk.viewport.cursor());
                        }
                        if (request.reference)
                            m_comparer.useNotes(*request.reference);
                        Q_EMIT opened(pathText(request.file));
                    });
}

bool TranscribeWorkspace::mayClose() {
    const bool isBusy = m_exportTasks->isRunning() || m_folderTasks->isRunning() || m_fineTuner->isRunning();
    if (isBusy && !confirm(this, tr("Stop what is under way?"),
                           tr("An export, a folder or a fine-tuning is not finished."), tr("Stop and Close")))
        return false;
    return m_keeper->mayDiscard();
}

void TranscribeWorkspace::show(const Project& project, const AudioInfo& info, const std::string& model,
                               bool isSaved) {
    m_player.pause();
    m_editTasks->cancel();
    m_fileNotices->withdrawAll();
    m_desk.notices->withdrawAll();
    if (!m_comparer.usesModel())
        m_comparer.clear(); // those notes were another recording's
    m_desk.viewport.reset(info.seconds());
    m_automaticPitch = m_desk.viewport.pitch();
    if (isSaved)
        m_view->setView(project.view);
    m_desk.document.reset(project);
    m_reference->setModels(m_models.names());
    m_reference->setRecordingFile(project.audio);
    m_pages->setCurrentIndex(1);
    m_view->setFocus();
    m_finder.start({project.audio, info, project.channel}, model,
                   isSaved ? std::optional(project.analysis) : std::nullopt);
    measureRecording();
    showTitle();
    enableActions();
}

void TranscribeWorkspace::measureRecording() {
    m_view->overview().setPeaks({});
    m_measuring.start(
        [this, file = m_finder.recording().file](const TaskJob& job) {
            const auto showPartial = [&](const WaveformPeaks& peaks) {
                job.post([this, peaks] { m_view->overview().setPeaks(peaks); });
            };
            return measurePeaks(file, showPartial, job);
        },
        [this](WaveformPeaks peaks) {
            // Some compressed files only estimate their length, and a damaged one overstates it.
            const bool longerThanDeclared = peaks.seconds > m_desk.viewport.duration() + 0.01;
            m_desk.viewport.setDuration(peaks.seconds);
            m_view->overview().setPeaks(std::move(peaks));
            if (!longerThanDeclared)
                return;
            m_layers.spectrogram.setRecording(m_finder.recording().file, m_finder.recording().channel,
                                              m_desk.viewport.duration());
            if (const auto& store = m_finder.transcriber().store())
                m_layers.activations.setStore(store, m_desk.viewport.duration());
        });
}

void TranscribeWorkspace::showTitle() {
    const Recording& recording = m_finder.recording();
    const std::filesystem::path& file = m_keeper->file().empty() ? recording.file : m_keeper->file();
    const QString name = pathText(file.filename());
    m_header->describe(name, recording.info, m_keeper->isModified());
    setWindowTitle((m_keeper->isModified() ? "• " : "") + name);
}

void TranscribeWorkspace::enableActions() {
    for (QAction* action : actions())
        action->setEnabled(!m_finder.recording().file.empty() || action == m_importer.action() ||
                           action == m_transcribeFolder);
    m_desk.enableCommands();
    for (QAction* jump : m_comparisonBar->jumpActions())
        jump->setEnabled(m_layers.comparison.comparison() != nullptr);
}

Project TranscribeWorkspace::snapshot() {
    m_finder.catchUp();
    Project project = m_desk.document.project();
    project.duration = m_desk.viewport.duration();
    project.channel = m_finder.recording().channel;
    project.analysis = m_finder.analysis();
    project.view = m_view->view();
    return project;
}

} // namespace pitchlens
