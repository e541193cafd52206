#pragma once

#include "background_task.h"
#include "services.h"
#include "timeline/viewport.h"
#include "transcribe/recording.h"

#include <QTimer>

namespace pitchlens {

/// Plays a recording from the viewport's cursor, moves that cursor, and loops the selection.
class Player : public QObject {
    Q_OBJECT

public:
    Player(Viewport& viewport, std::function<SoundOutput()> findOutput);

    /// Playback that is under way carries on with it.
    void setRecording(const Recording& recording);

    bool isPlaying() const { return m_stream != nullptr; }

    /// Looks for a sound device anew each time.
    void play();
    void pause();

    void setLooping(bool looping);

    /// Whether the view turns the page when the cursor runs out of it.
    void setFollowing(bool following) { m_following = following; }

    /// Why nothing can be heard, or empty.
    const QString& problem() const { return m_problem; }

Q_SIGNALS:
    /// Of isPlaying() or problem().
    void stateChanged();

private:
    std::optional<SoundOutput> findOutput();
    std::optional<Range> loop() const;
    void restartIfPlaying();
    void advance();

    Viewport& m_viewport;
    std::function<SoundOutput()> m_findOutput;
    Recording m_recording;
    std::shared_ptr<PlaybackStream> m_stream;
    bool m_looping = true;
    bool m_following = true;
    QString m_problem;
    QTimer m_frames;
    BackgroundTask m_sounding;
};

} // namespace pitchlens
