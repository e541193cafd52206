#pragma once

#include "clip_player.h"
#include "transcribe/desk.h"
#include "transcribe/recording.h"

namespace pitchlens {

/// Plays a recording with the document's notes and curve from the viewport's cursor, moves that cursor, and
/// loops the selection. While it is silent it plays the notes that the desk asks for.
class Player : public QObject {
    Q_OBJECT

public:
    Player(Desk& desk, std::function<SoundOutput()> findOutput);

    /// Playback that is under way carries on with it.
    void setRecording(const Recording& recording);

    bool isPlaying() const { return m_stream != nullptr; }

    /// Looks for a sound device anew each time.
    void play();
    void pause();

    /// The moment that sounds now, which the cursor follows; that, while nothing plays.
    double heard() const {
        return m_stream ? std::min(m_stream->position(), m_viewport.duration()) : m_viewport.cursor();
    }

    const Mix& mix() const { return m_mix; }
    void setMix(const Mix& mix);

    Pace pace() const { return m_pace; }
    void setPace(Pace pace);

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
    void audition(Notes notes);

    Viewport& m_viewport;
    std::function<SoundOutput()> m_findOutput;
    Recording m_recording;
    std::shared_ptr<PlaybackStream> m_stream;
    Mix m_mix;
    Pace m_pace;
    ClipPlayer m_clips;
    bool m_looping = true;
    bool m_following = true;
    QString m_problem;
    QTimer m_frames;
    BackgroundTask m_sounding;
};

} // namespace pitchlens
