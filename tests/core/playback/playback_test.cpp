#include "fixtures.h"

#include "audio/audio_writer.h"
#include "audio/waveform_peaks.h"
#include "playback/playback_stream.h"

#include <QTest>

#include <numbers>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int rate = 8000;

/// Tones whose periods divide none of the tests' times, so that a wrong position shows.
float sampleOf(int ear, std::int64_t position) {
    return (ear == 0 ? 0.5 : 0.25) *
           std::sin(2 * std::numbers::pi * (ear == 0 ? 441.3 : 653.7) * position / rate);
}

std::vector<float> take(PlaybackStream& stream, int length) {
    std::vector<float> samples(2 * length);
    for (int done = 0; done < length; done += 250)
        stream.read(std::span(samples).subspan(2 * done, 500));
    return samples;
}

} // namespace

class PlaybackTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::filesystem::path m_file = m_scratch / "two seconds.wav";

private Q_SLOTS:
    void initTestCase() {
        std::vector<float> samples(4 * rate);
        for (int index = 0; index < std::ssize(samples); ++index)
            samples[index] = sampleOf(index % 2, index / 2);
        writeAudio(m_file, samples, rate, 2);
    }

    void eachEarHearsItsChannelAndThenSilence() {
        PlaybackStream stream({.file = m_file, .start = 1}, rate);
        const auto samples = take(stream, 2 * rate);
        for (int index = 200; index < rate; ++index)
            QCOMPARE_LT(std::abs(samples[index] - sampleOf(index % 2, rate + index / 2)), 0.03);
        QVERIFY(
            std::all_of(samples.begin() + 2 * rate, samples.end(), [](float sample) { return sample == 0; }));
    }

    void aChosenChannelGoesToBothEars() {
        PlaybackStream stream({.file = m_file, .channel = 1, .start = 1}, rate);
        const auto samples = take(stream, 1000);
        for (int index = 200; index < 2000; ++index)
            QCOMPARE_LT(std::abs(samples[index] - sampleOf(1, rate + index / 2)), 0.03);
    }

    void aLoopRepeatsExactlyAndFadesAtItsSeam() {
        PlaybackStream stream({.file = m_file, .start = 0.6, .loop = Range{0.5, 0.71}}, rate);
        const auto samples = take(stream, rate);
        const int firstSeam = 880;
        const int period = 1680;
        for (int seam = firstSeam; seam + period < rate; seam += period) {
            QCOMPARE(samples[2 * seam], 0.0F);
            for (int offset = 100; offset < period - 100; ++offset)
                QCOMPARE_LT(std::abs(samples[2 * (seam + offset)] - sampleOf(0, rate / 2 + offset)), 0.03);
        }
        QCOMPARE(stream.position(), 0.6); // reading ahead is not hearing
        stream.setHeard(firstSeam + 3 * period + 400);
        QCOMPARE(stream.position(), 0.55);
    }

    void peaksAreThoseOfTheLoudestChannel() {
        const WaveformPeaks peaks = measurePeaks(m_file, [](const WaveformPeaks&) {});
        QCOMPARE(peaks.seconds, 2.0);
        QCOMPARE(peaks.slices.size(), static_cast<std::size_t>(std::ceil(2 / peaks.sliceSeconds)));
        for (const auto& slice : peaks.slices) {
            QCOMPARE_LT(std::abs(slice.peak - 0.5), 0.01);
            QCOMPARE_LT(std::abs(slice.rms - 0.5 / std::numbers::sqrt2), 0.01);
        }
    }
};

QTEST_GUILESS_MAIN(PlaybackTest)
#include "playback_test.moc"
