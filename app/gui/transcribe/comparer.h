#pragma once

#include "background_task.h"
#include "timeline/comparison_layer.h"
#include "timeline/viewport.h"
#include "transcribe/recording.h"
#include "workspace.h"

namespace pitchlens {

/// Keeps a comparison of the transcription with a reference, and the scores of the selection, in step with
/// both. The reference is a list of notes or a second model's transcription.
class Comparer : public QObject {
    Q_OBJECT

public:
    Comparer(ModelSource models, const Viewport& viewport, ComparisonLayer& layer);

    /// A second model transcribes it anew.
    void setRecording(const Recording& recording);

    /// The transcription, which covers that many seconds from the start.
    void setEstimate(std::shared_ptr<const Notes> notes, double secondsHeard);

    // Each of these replaces the reference, and sets the offset to 0.
    void useNotes(NamedNotes reference);
    void useModel(const std::string& name); ///< at its own thresholds
    void clear();

    /// Empty without a reference.
    const QString& name() const { return m_name; }
    bool usesModel() const { return m_usesModel; }

    /// Seconds added to the reference's times.
    double offset() const { return m_offset; }
    void setOffset(double seconds);

Q_SIGNALS:
    void referenceChanged();

    /// Of a second model. Nothing is compared until it has finished.
    void progressed(double fraction);

    /// The layer has got its first comparison with this reference, or has lost its comparison.
    void startedOrEnded();

    void scored(const pitchlens::PassageScores& scores, pitchlens::Range passage);
    void failed(const QString& message);

private:
    void replaceReference(const QString& name, bool usesModel);
    void runModel();
    void withdraw();
    void compare();
    void refresh();
    void score();

    ModelSource m_models;
    const Viewport& m_viewport;
    ComparisonLayer& m_layer;
    Recording m_recording;
    QString m_name;
    bool m_usesModel = false;
    double m_offset = 0;
    std::shared_ptr<const Notes> m_reference;
    std::shared_ptr<const Notes> m_estimate = std::make_shared<Notes>();
    double m_secondsHeard = 0;
    bool m_mustMatch = false;
    BackgroundTask m_transcribing;
    BackgroundTask m_refreshing;
};

} // namespace pitchlens
