#include "clip_player.h"

#include "audio/audio_writer.h"
#include "support/error.h"

#include <QTemporaryDir>

namespace pitchlens {
namespace {

void playOn(const Passage& passage, const Mix& mix, const SoundOutput& output, const Job& job) {
    PlaybackStream stream(passage, output.rate, mix);
    output.play(stream, job);
}

} // namespace

ClipPlayer::ClipPlayer(std::function<SoundOutput()> findOutput) : m_findOutput(std::move(findOutput)) {
    m_silence.setSingleShot(true);
    connect(&m_silence, &QTimer::timeout, &m_sounding, &BackgroundTask::cancel);
    connect(&m_sounding, &BackgroundTask::failed, this, &ClipPlayer::failed);
}

void ClipPlayer::play(const Passage& passage, std::chrono::milliseconds duration, const Mix& mix) {
    start(duration, std::bind_front(playOn, passage, mix));
}

void ClipPlayer::play(const std::function<std::vector<float>()>& make, int rate,
                      std::chrono::milliseconds duration) {
    start(duration, [make, rate](const SoundOutput& output, const Job& job) {
        const QTemporaryDir folder;
        if (!folder.isValid())
            throw Error(folder.errorString().toStdString());
        const std::filesystem::path file = folder.filePath("clip.wav").toStdString();
        writeAudio(file, make(), rate);
        playOn({file}, {}, output, job);
    });
}

void ClipPlayer::start(std::chrono::milliseconds duration,
                       const std::function<void(const SoundOutput&, const Job&)>& work) try {
    m_sounding.start([work, output = m_findOutput()](const Job& job) { work(output, job); });
    m_silence.start(duration);
} catch (const Error& error) {
    Q_EMIT failed(error.what());
}

} // namespace pitchlens
