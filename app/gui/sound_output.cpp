#include "services.h"

#include "support/error.h"

#include <QAudioSink>
#include <QEventLoop>
#include <QMediaDevices>
#include <QTimer>

namespace pitchlens {
namespace {

constexpr int bufferMicroseconds = 200'000;
constexpr int feedMilliseconds = 10;

void playOn(const QAudioDevice& device, const QAudioFormat& format, PlaybackStream& stream, const Job& job) {
    QEventLoop events;
    QTimer pace;
    QObject::connect(&pace, &QTimer::timeout, &events, &QEventLoop::quit);
    pace.start(feedMilliseconds);

    QAudioSink sink(device, format);
    sink.setBufferSize(format.bytesForDuration(bufferMicroseconds));
    QIODevice* const input = sink.start();
    if (!input)
        throw Error("The sound device could not be opened.");
    std::vector<float> samples;
    QByteArray unwritten;
    while (!job.stop.stop_requested()) {
        if (sink.state() == QAudio::StoppedState)
            throw Error("The sound device has stopped working.");
        if (unwritten.isEmpty()) {
            samples.resize(format.framesForBytes(sink.bytesFree()) * PlaybackStream::channels);
            stream.read(samples);
            unwritten.append(reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float));
        }
        if (!unwritten.isEmpty())
            unwritten.remove(0, std::max<qint64>(0, input->write(unwritten)));
        stream.setHeard(sink.processedUSecs() * stream.rate() / 1'000'000);
        events.exec();
    }
    sink.reset(); // or what is buffered would still be played
}

} // namespace

SoundOutput systemSoundOutput() {
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull())
        throw Error("No sound device was found.");
    QAudioFormat format;
    format.setSampleRate(device.preferredFormat().sampleRate());
    format.setChannelConfig(QAudioFormat::ChannelConfigStereo);
    format.setSampleFormat(QAudioFormat::Float);
    return {format.sampleRate(), std::bind_front(playOn, device, format)};
}

} // namespace pitchlens
