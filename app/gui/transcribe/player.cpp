#include "transcribe/player.h"

#include "support/error.h"

namespace pitchlens {

Player::Player(Desk& desk, std::function<SoundOutput()> findOutput)
    : m_viewport(desk.viewport), m_findOutput(std::move(findOutput)), m_clips(m_findOutput) {
    for (const auto change : {&Document::notesChanged, &Document::curveChanged})
        connect(&desk.document, change, this, [this, &document = desk.document] {
            m_mix.notes = document.notes();
            m_mix.parts = document.marks().parts;
            m_mix.curve = document.curve();
            setMix(m_mix);
        });
    connect(&desk, &Desk::auditionWanted, this, &Player::audition);
    m_frames.setInterval(16);
    m_frames.setTimerType(Qt::PreciseTimer);
    connect(&m_frames, &QTimer::timeout, this, &Player::advance);
    connect(&m_viewport, &Viewport::sought, this, [this] {
        if (m_viewport.cursor() >= m_viewport.duration())
            pause();
        restartIfPlaying();
    });
    connect(&m_viewport, &Viewport::selectionChanged, this, [this] {
        if (m_looping && !m_viewport.selection()) // a new selection takes effect when it has been drawn
            restartIfPlaying();
    });
    const auto fail = [this](const QString& message) {
        m_problem = message;
        pause();
    };
    connect(&m_sounding, &BackgroundTask::failed, this, fail);
    connect(&m_clips, &ClipPlayer::failed, this, fail);
}

void Player::setRecording(const Recording& recording) {
    m_recording = recording;
    findOutput();
    restartIfPlaying();
    Q_EMIT stateChanged();
}

void Player::play() {
    const auto output = findOutput();
    if (!output)
        return pause();
    double start = m_viewport.cursor() < m_viewport.duration() ? m_viewport.cursor() : 0;
    if (loop() && !loop()->contains(start))
        start = loop()->from;
    m_viewport.setCursor(start);
    if (m_following && !isPlaying())
        m_viewport.reveal(start);
    m_stream = std::make_shared<PlaybackStream>(Passage{m_recording.file, m_recording.channel, start, loop()},
                                                output->rate, m_mix, m_pace);
    m_clips.stop();
    m_sounding.start([play = output->play, stream = m_stream](const Job& job) { play(*stream, job); });
    m_frames.start();
    Q_EMIT stateChanged();
}

void Player::pause() {
    m_sounding.cancel();
    m_frames.stop();
    m_stream.reset();
    Q_EMIT stateChanged();
}

void Player::setMix(const Mix& mix) {
    m_mix = mix;
    if (m_stream)
        m_stream->setMix(mix);
}

void Player::setPace(Pace pace) {
    m_pace = pace;
    restartIfPlaying();
}

void Player::setLooping(bool looping) {
    m_looping = looping;
    if (m_viewport.selection())
        restartIfPlaying();
}

std::optional<SoundOutput> Player::findOutput() try {
    m_problem.clear();
    return m_findOutput();
} catch (const Error& error) {
    m_problem = error.what();
    return {};
}

std::optional<Range> Player::loop() const {
    return m_looping ? m_viewport.selection() : std::nullopt;
}

void Player::restartIfPlaying() {
    if (isPlaying())
        play();
}

void Player::advance() {
    const double position = m_stream->position();
    // Someone who has scrolled away from the cursor is left to look there.
    const bool wasInView = m_viewport.time().contains(m_viewport.cursor());
    m_viewport.setCursor(position);
    if (position >= m_viewport.duration() && !loop())
        pause();
    else if (m_following && wasInView)
        m_viewport.reveal(position);
}

/// Those that start with the first, for a moment.
void Player::audition(Notes notes) {
    constexpr double together = 0.05; // seconds
    constexpr Range lengths{0.25, 1.5};
    constexpr std::chrono::milliseconds withRelease(2500);
    if (isPlaying() || notes.empty())
        return;
    std::erase_if(notes,
                  [first = notes.front().onset](const Note& note) { return note.onset > first + together; });
    for (Note& note : notes) {
        note = note.within({note.onset, note.onset + std::clamp(note.duration(), lengths.from, lengths.to)});
        note.offset -= std::exchange(note.onset, 0);
    }
    m_clips.play({}, withRelease,
                 {.notesLevel = 1, .notes = std::make_shared<Notes>(std::move(notes)), .parts = m_mix.parts});
}

} // namespace pitchlens
