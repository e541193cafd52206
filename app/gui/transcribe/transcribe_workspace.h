#pragma once

#include "transcribe/comparison_bar.h"
#include "transcribe/editing/beat_editor.h"
#include "transcribe/editing/note_tool.h"
#include "transcribe/editing/passage_editor.h"
#include "transcribe/exporting/exporter.h"
#include "transcribe/fine_tuner.h"
#include "transcribe/inspector.h"
#include "transcribe/keeping/keeper.h"
#include "transcribe/model_importer.h"
#include "transcribe/recording_header.h"
#include "transcribe/recording_view.h"
#include "transcribe/reference_panel.h"

class QStackedWidget;

namespace pitchlens {

class EditPanel;

/// Shows one recording with its notes, to be heard, corrected, measured, compared and exported.
class TranscribeWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit TranscribeWorkspace(const Shell& shell);
    ~TranscribeWorkspace() override;

    bool claims(const QString&) const override { return true; }

    /// A recording, a project, or a file of notes to compare the open one with.
    void open(const QString& path) override;

    /// A file that cannot be opened leaves the present recording as it is.
    void openRequest(const RecordingRequest& request);

    bool mayClose() override;
    bool offerRecovery() { return m_keeper->offerRecovery(); }

    Viewport& viewport() { return m_desk.viewport; }
    Document& document() { return m_desk.document; }
    Layers& layers() { return m_layers; }
    Transcriber& transcriber() { return m_finder.transcriber(); }
    Comparer& comparer() { return m_comparer; }

private:
    void addFileCommands(QMenu* menu);
    void addEditMenus(const Shell& shell);
    QWidget* makeRecordingPage(const Shell& shell);
    void connectFinder();
    void connectComparer();
    void reportFailures();

    void show(const Project& project, const AudioInfo& info, const std::string& model, bool isSaved);
    void measureRecording();
    void showTitle();
    void enableActions();
    Project snapshot();

    ModelSource m_models;
    Links& m_links;
    Desk m_desk{this};
    Layers m_layers;
    NoticeBoard* m_fileNotices = new NoticeBoard; ///< about other files; shown above either page
    NoticeBoard* m_jobNotices = new NoticeBoard;  ///< likewise, and they stay when another file is opened
    ModelImporter m_importer;
    Finder m_finder;
    Comparer m_comparer;
    Player m_player;
    PassageTool m_passageTool{m_desk.viewport};
    NoteTool m_noteTool{m_desk, m_layers};
    std::unique_ptr<PassageEditor> m_passages;
    std::unique_ptr<BeatEditor> m_beats;
    std::unique_ptr<Keeper> m_keeper;
    std::unique_ptr<Exporter> m_exporter;
    std::optional<Range> m_automaticPitch; ///< while the user leaves it so, it grows to show the notes
    BackgroundTask m_opening;
    BackgroundTask m_measuring;

    QAction* m_editing = nullptr;
    QAction* m_transcribeFolder = nullptr;
    TaskBar* m_editTasks = new TaskBar; ///< they end with the recording
    TaskBar* m_exportTasks = new TaskBar;
    TaskBar* m_folderTasks = nullptr;
    FineTuner* m_fineTuner;
    RecordingHeader* m_header = nullptr;
    QStackedWidget* m_pages;
    RecordingView* m_view = nullptr;
    ReferencePanel* m_reference = new ReferencePanel(m_comparer);
    ComparisonBar* m_comparisonBar = nullptr;
    EditPanel* m_editPanel = nullptr;
    Inspector* m_inspector = new Inspector;
};

} // namespace pitchlens
