#pragma once

#include "background_task.h"
#include "services.h"
#include "transcribe/recording.h"

#include "inference/activation_store.h"

#include <QTimer>

namespace pitchlens {

/// Runs a model over a recording in the background, and keeps the notes in step with the thresholds.
class Transcriber : public QObject {
    Q_OBJECT

public:
    enum class State { Idle, Running, Stopped, Complete };

    explicit Transcriber(ModelSource models);

    /// Drops what there is. Without `thresholds`, a change of model brings that model's own.
    void start(const Recording& recording, const std::string& modelName,
               const std::optional<Thresholds>& thresholds);

    void clear();

    /// The next start() loads its model anew.
    void forgetModel() { m_modelName.clear(); }

    /// Keeps the notes found so far.
    void cancel();

    State state() const { return m_state; }

    /// Null until the model has been loaded.
    const std::shared_ptr<ActivationStore>& store() const { return m_store; }

    /// How much of the recording the model has heard.
    double secondsDone() const;

    const Thresholds& thresholds() const { return m_thresholds; }
    const Thresholds& defaultThresholds() const { return m_defaults; }

    /// Decodes the stored activations again; the model does not run.
    void setThresholds(const Thresholds& thresholds);

    /// Whether the store holds more, or the thresholds are others, than the last notesChanged() knew.
    bool isLagging() const { return m_store && (m_state == State::Running || m_decoding.isRunning()); }

    /// Whether each decode is followed by one at lower thresholds.
    void setFindsFaintNotes(bool finds);

Q_SIGNALS:
    void stateChanged();
    void progressed(double fraction);
    void failed(const QString& message);
    void storeChanged();
    void storeGrew();
    void thresholdsChanged();
    void thresholdsMoved(); ///< by setThresholds()
    void faintNotesChanged(const std::shared_ptr<const pitchlens::Notes>& notes);

    /// `final` if they are those of the whole recording at the present thresholds.
    void notesChanged(const std::shared_ptr<const pitchlens::Notes>& notes, bool final);

private:
    struct Prepared {
        std::shared_ptr<const NoteModel> model;
        std::shared_ptr<ActivationStore> store;
    };

    void run(const std::string& modelName, Prepared prepared, const std::optional<Thresholds>& thresholds);
    void finish(State state);
    void showGrowth();
    void refresh();
    void decode();
    void decodeFaintNotes();

    ModelSource m_models;
    std::string m_modelName;
    std::shared_ptr<const NoteModel> m_model;
    std::shared_ptr<ActivationStore> m_store;
    State m_state = State::Idle;
    Thresholds m_thresholds;
    Thresholds m_defaults;
    bool m_findsFaintNotes = false;
    QTimer m_fillIn;
    BackgroundTask m_running;
    BackgroundTask m_decoding;
    BackgroundTask m_decodingFaint;
};

} // namespace pitchlens
