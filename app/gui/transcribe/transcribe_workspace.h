#pragma once

#include "notice_board.h"
#include "transcribe/comparison_bar.h"
#include "transcribe/curve_panel.h"
#include "transcribe/inspector.h"
#include "transcribe/player.h"
#include "transcribe/reference_panel.h"

class QStackedWidget;

namespace pitchlens {

/// Shows one recording with its notes, plays it, and compares and exports them.
class TranscribeWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit TranscribeWorkspace(const Shell& shell);
    ~TranscribeWorkspace() override;

    bool claims(const QString&) const override { return true; }

    /// A recording, or a file of notes to compare the open one with.
    void open(const QString& path) override;

    /// A file that cannot be opened leaves the present recording as it is.
    void openRequest(const RecordingRequest& request);

    Viewport& viewport() { return m_viewport; }
    Layers& layers() { return m_layers; }
    Transcriber& transcriber() { return m_transcriber; }
    Comparer& comparer() { return m_comparer; }

private:
    QWidget* makeRecordingPage(const Shell& shell);
    QWidget* makeHeader();
    void connectTranscriber();
    void connectFollower();
    void connectComparer();
    void reportFailures();

    void showRecording(const RecordingRequest& request, const AudioInfo& info);
    void measureRecording();
    void useChannel();
    void transcribe();
    void followPitch();
    void showNotes(std::shared_ptr<const Notes> notes, bool final);
    void enableActions();
    void listModels(const std::string& wanted);
    void refreshModels(const std::string& chosen);
    void importModel();
    void exportNotes();
    void exportCurve();

    ModelSource m_models;
    Links& m_links;
    Recording m_recording;
    Viewport m_viewport;
    PassageTool m_tool{m_viewport};
    Layers m_layers;
    Transcriber m_transcriber;
    PitchFollower m_follower;
    std::shared_ptr<const Notes> m_soloNotes = std::make_shared<Notes>();
    bool m_showsSolo = false;
    Comparer m_comparer;
    Player m_player;
    std::optional<Range> m_automaticPitch; ///< while the user leaves it so, it grows to show the notes
    BackgroundTask m_opening;
    BackgroundTask m_measuring;
    BackgroundTask m_importing;

    QAction* m_export;
    QAction* m_exportCurve;
    QAction* m_compare;
    QAction* m_importModel;
    NoticeBoard* m_fileNotices = new NoticeBoard; ///< about other files; shown above either page
    NoticeBoard* m_notices = new NoticeBoard;     ///< about the open recording
    QLabel* m_title = withRole(new ElidedLabel, "title");
    QLabel* m_details = plainLabel({}, "muted");
    QStackedWidget* m_pages;
    RecordingView* m_view = nullptr;
    CurvePanel* m_curvePanel = new CurvePanel(m_follower);
    ReferencePanel* m_reference = new ReferencePanel(m_comparer);
    ComparisonBar* m_comparisonBar = nullptr;
    Inspector* m_inspector = nullptr;
};

} // namespace pitchlens
