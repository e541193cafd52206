#pragma once

#include "background_task.h"
#include "services.h"

#include <QTimer>

namespace pitchlens {

/// Plays short sounds, each in place of the one before.
class ClipPlayer : public QObject {
    Q_OBJECT

public:
    explicit ClipPlayer(std::function<SoundOutput()> findOutput);

    void play(const Passage& passage, std::chrono::milliseconds duration, const Mix& mix = {});

    /// `make` runs off the GUI thread.
    void play(const std::function<std::vector<float>()>& make, int rate, std::chrono::milliseconds duration);

    void stop() { m_sounding.cancel(); }

Q_SIGNALS:
    void failed(const QString& cause);

private:
    void start(std::chrono::milliseconds duration,
               const std::function<void(const SoundOutput&, const Job&)>& work);

    std::function<SoundOutput()> m_findOutput;
    BackgroundTask m_sounding;
    QTimer m_silence;
};

} // namespace pitchlens
