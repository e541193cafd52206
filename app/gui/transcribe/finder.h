#pragma once

#include "timeline/activation_layer.h"
#include "transcribe/curve_panel.h"
#include "transcribe/desk.h"
#include "transcribe/model_panel.h"

namespace pitchlens {

/// Runs the models that the inspector names, and gives the document what they find. The notes and the curve
/// of a saved project stay until the user changes a setting, whatever the models would find today.
class Finder : public QObject {
    Q_OBJECT

public:
    /// `importModel` is offered where there is no model.
    Finder(Desk& desk, ModelSource models, ActivationLayer& activations, QAction* importModel);

    ModelPanel* panel() const { return m_panel; }
    Transcriber& transcriber() { return m_transcriber; }

    /// For the document's new project. Without `saved` settings it keeps the present ones, but for `model`.
    void start(const Recording& recording, const std::string& model,
               const std::optional<ModelSettings>& saved);

    /// The installed models have changed; `chosen`, if it is a name, is taken up.
    void refreshModels(const std::string& chosen);

    /// Gives the document what the present settings find, which the screen may lag behind.
    void catchUp();

    const Recording& recording() const { return m_recording; }
    ModelSettings analysis() const;

    /// Whether there are notes to be had, or may be none.
    bool hasBegun() const;

    /// How much of the recording the notes cover; infinite for all of it.
    double secondsHeard() const;

Q_SIGNALS:
    void channelChanged();

    /// The user has changed what is found.
    void settingsChanged();

    /// `final` if they are those of the whole recording at the present settings.
    void notesFound(bool final);

private:
    void connectTranscriber(ActivationLayer& activations);
    void connectFollower();
    void listModels(const std::string& wanted);
    void transcribe(const std::optional<Thresholds>& thresholds = {});
    void followPitch(const std::optional<F0Options>& options = {});
    void releaseNotes();
    void releaseCurve();
    void showNotes(Document::SharedNotes notes, bool final);

    Desk& m_desk;
    ModelSource m_models;
    QAction* m_importModel;
    Recording m_recording;
    Transcriber m_transcriber;
    PitchFollower m_follower;
    CurvePanel* m_curvePanel = new CurvePanel(m_follower);
    ModelPanel* m_panel;
    Document::SharedNotes m_soloNotes = std::make_shared<Notes>();
    bool m_showsSolo = false;
    bool m_holdsNotes = false; ///< the saved project's
    bool m_holdsCurve = false;
};

} // namespace pitchlens
