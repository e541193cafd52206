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

    /// Drops what there is. A change of model brings that model's own thresholds.
    void start(const Recording& recording, const std::string& modelName);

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

Q_SIGNALS:
    void stateChanged();
    void progressed(double fraction);
    void failed(const QString& message);
    void storeChanged();
    void storeGrew();
    void thresholdsChanged();

    /// `final` if they are those of the whole recording at the present thresholds.
    void notesChanged(const std::shared_ptr<const pitchlens::Notes>& notes, bool final);

private:
    struct Prepared {
        std::shared_ptr<const NoteModel> model;
        std::shared_ptr<ActivationStore> store;
    };

    void run(const std::string& modelName, Prepared prepared);
    void finish(State state);
    void showGrowth();
    void decode();

    ModelSource m_models;
    std::string m_modelName;
    std::shared_ptr<const NoteModel> m_model;
    std::shared_ptr<ActivationStore> m_store;
    State m_state = State::Idle;
    Thresholds m_thresholds;
    Thresholds m_defaults;
    QTimer m_fillIn;
    bool m_decodeAgain = false;
    BackgroundTask m_running;
    BackgroundTask m_decoding;
};

} // namespace pitchlens
