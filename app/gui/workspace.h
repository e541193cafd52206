#pragma once

#include "services.h"

#include "audio/mono_reader.h"
#include "music/note.h"

#include <QWidget>

class QMenu;
class QMenuBar;

namespace pitchlens {

class DatasetList;

/// The workspaces, in the sidebar's order.
enum class Page { Transcribe, Datasets, Training, Evaluation, Filters, Embeddings };

struct NamedNotes {
    QString name;
    Notes notes;
};

/// What Transcribe is asked to show.
struct RecordingRequest {
    std::filesystem::path file;
    Channel channel;
    std::string model;                   ///< a name or a model's file; empty keeps the present choice
    std::optional<NamedNotes> reference; ///< to compare the model's notes with
    std::optional<double> moment;        ///< seconds; the cursor and the view go there
};

/// How workspaces reach one another.
class Links : public QObject {
    Q_OBJECT

public:
    /// Switches to Transcribe, which reports any failure.
    void showRecording(const RecordingRequest& request) { Q_EMIT recordingWanted(request); }

    /// Switches to a workspace, and gives it the folder of a dataset or run to use, if there is one.
    void showPage(Page page, const std::filesystem::path& dataset = {}) { Q_EMIT pageWanted(page, dataset); }

    /// Tells every list of models to refresh. Transcribe also takes up `chosen`, if it is a name.
    void announceModels(const std::string& chosen = {}) { Q_EMIT modelsChanged(chosen); }

Q_SIGNALS:
    void recordingWanted(const pitchlens::RecordingRequest& request);
    void pageWanted(pitchlens::Page page, const std::filesystem::path& dataset);
    void modelsChanged(const std::string& chosen);
};

/// What the main window offers each workspace. It outlives them.
struct Shell {
    Services services;
    Links* links = nullptr;
    DatasetList* datasets = nullptr;
    QAction* open = nullptr;
    QAction* openDemo = nullptr;

    // A workspace appends to these menus in its constructor.
    QMenuBar* menuBar = nullptr;
    QMenu* fileMenu = nullptr;
    QMenu* viewMenu = nullptr;
    QMenu* playbackMenu = nullptr;
};

/// One page of the main window. Its QWidget::actions() are offered only while it is the current one, and its
/// window title becomes the main window's.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// Called once, before it is first shown or given anything to open or use. So that the program starts
    /// quickly, constructors leave building pages and reading files to this.
    virtual void prepare() {}

    /// Whether a file or folder that was dropped, or named on the command line, is of its kind. It is asked
    /// before prepare(), from the last workspace to the first, and must be quick.
    virtual bool claims(const QString& /*path*/) const { return false; }

    /// Starts to open what it has claimed.
    virtual void open(const QString& /*path*/) {}

    /// Another workspace has sent the user here with this dataset, or for Filters this run.
    virtual void useFolder(const std::filesystem::path& /*folder*/) {}

    /// Whether the window may close. It may ask the user.
    virtual bool mayClose() { return true; }

Q_SIGNALS:
    /// It then joins the recent files.
    void opened(const QString& path);
};

} // namespace pitchlens
