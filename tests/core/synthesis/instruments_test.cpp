#include "music/pitch.h"
#include "synthesis/instruments/harmonics.h"
#include "synthesis/instruments/struck.h"
#include "synthesis/instruments/sustained.h"
#include "synthesis/instruments/voice.h"
#include "synthesis/recording.h"
#include "synthesis/signal.h"

#include <QTest>

#include <numeric>

using namespace pitchlens;
using namespace pitchlens::synthesis;

namespace {

constexpr int rate = 16000;

std::span<const float> between(const std::vector<float>& samples, double start, double end) {
    return std::span(samples).subspan(start * rate, (end - start) * rate);
}

/// Three seconds of four harmonics that start at `delay` seconds.
std::vector<float> harmonicTone(double pitch, double delay = 0, double decay = 100) {
    std::vector<float> samples(3 * rate);
    for (int harmonic = 1; harmonic <= 4; ++harmonic)
        addMode(samplesFrom(samples, rate, delay), rate,
                {harmonic * hzFromPitch(pitch), 0.3 / harmonic, decay});
    return samples;
}

/// By the lag at which the wave best repeats: a method that the code under test does not use.
double periodicPitch(std::span<const float> sound, double near) {
    std::vector<float> samples(sound.begin(), sound.end());
    for (int pass = 0; pass < 2; ++pass) // the upper partials of strings and bars are not harmonic
        Filter::lowPass(hzFromPitch(near + 12) / rate).apply(samples);
    const auto mismatch = [&](double pitch) {
        const double lag = 2 * rate / hzFromPitch(pitch);
        const auto whole = static_cast<std::size_t>(lag);
        double sum = 0;
        for (std::size_t n = 200; n + 200 < samples.size(); ++n)
            sum +=
                std::pow(samples[n] - std::lerp(samples[n + whole], samples[n + whole + 1], lag - whole), 2);
        return sum;
    };
    std::vector<double> candidates;
    for (int step = -60; step <= 60; ++step)
        candidates.push_back(near + step * 0.02);
    return std::ranges::min(candidates, {}, mismatch);
}

double meanPitch(const Note& note, double start, double end) {
    double sum = 0;
    for (int slice = 0; slice < 50; ++slice)
        sum += note.pitchAt(std::lerp(start, end, (slice + 0.5) / 50));
    return sum / 50;
}

} // namespace

class InstrumentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void convolutionAddsDelayedCopies() {
        Random random(1);
        std::vector<float> samples(5000);
        std::ranges::generate(samples, [&] { return whiteNoise(random); });
        const std::vector<float> dry = samples;
        std::vector<float> response(300);
        response[0] = 1;
        response[299] = -0.5;
        convolve(samples, response);
        for (std::size_t n = 0; n < dry.size(); ++n)
            QCOMPARE_LT(std::abs(samples[n] - dry[n] + (n >= 299 ? 0.5 * dry[n - 299] : 0)), 1e-5);
    }

    void aModeIsADecayingSine() {
        std::vector<float> samples(rate);
        addMode(samples, rate, {440, 0.5, 0.3});
        for (int n = 0; n < rate; n += 37)
            QCOMPARE_LT(
                std::abs(samples[n] - 0.5 * std::exp(-n / (0.3 * rate)) * std::sin(twoPi * 440 * n / rate)),
                1e-5);
    }

    void harmonicsHaveTheirPitchAndLevel() {
        std::vector<float> samples(rate);
        addHarmonics(samples, rate, std::vector(controlRate + 1, 57.3F), std::vector(controlRate + 1, 0.25F),
                     [](std::size_t, std::span<float> amplitudes) {
                         for (std::size_t k = 0; k < amplitudes.size(); ++k)
                             amplitudes[k] = 1.0 / (k + 1);
                     });
        QCOMPARE_LT(std::abs(rms(samples) - 0.25), 0.005);
        QCOMPARE_LT(std::abs(periodicPitch(between(samples, 0.2, 0.4), 57) - 57.3), 0.025);
    }

    void aRoomHasItsDecayAndNoDelay() {
        Random random(2);
        const std::vector<float> response = roomResponse({.decay = 1.2, .direct = 6}, rate, random);
        QCOMPARE(response[0], 1.0F);
        QCOMPARE_LT(
            std::abs(std::inner_product(response.begin() + 1, response.end(), response.begin() + 1, 0.0) -
                     0.251),
            0.005);
        const double decibelsPerSecond =
            40 * std::log10(rms(between(response, 0.3, 0.5)) / rms(between(response, 0.8, 1)));
        QCOMPARE_LT(std::abs(decibelsPerSecond - 50), 8.0);
    }

    void aDetunedSampleIsMeasured() {
        for (const double pitch : {28.2, 59.6, 93.45})
            QCOMPARE_LT(std::abs(measurePitch(harmonicTone(pitch), rate, nearestKey(pitch)).value() - pitch),
                        0.02);
    }

    void aSampleAtAnotherPitchIsRefused() {
        for (const double pitch : {48.0, 53.0, 59.0, 62.0, 67.0, 72.0})
            QVERIFY2(!measurePitch(harmonicTone(pitch), rate, 60), QByteArray::number(pitch));
        Random random(3);
        std::vector<float> noise(rate);
        QVERIFY(!measurePitch(noise, rate, 60));
        QVERIFY(!makeTone(noise, rate, 60));
        std::ranges::generate(noise, [&] { return whiteNoise(random); });
        QVERIFY(!measurePitch(noise, rate, 60));
    }

    void aLateSampleIsPlayedOnTimeAndInTune() {
        const Tone tone = makeTone(harmonicTone(60.3, 0.015), rate, 60.3).value();
        std::vector<float> samples(2 * rate);
        Note note{0.5, 1.2, 62.1};
        playTone(samples, rate, tone, {.release = 0.01}, note);
        const auto first = std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.1; });
        QCOMPARE_LT(std::abs((first - samples.begin()) - 0.5 * rate), 0.001 * rate);
        QCOMPARE_LT(std::abs(periodicPitch(between(samples, 0.6, 0.8), 62) - 62.1), 0.025);
        QCOMPARE_LT(std::abs(rms(between(samples, 0.6, 1)) - 1), 0.05);
        QCOMPARE_LT(rms(between(samples, 1.26, 2)), 0.001);
        QCOMPARE(note.offset, 1.2);
    }

    void aLabelEndsWhereItsToneDies() {
        const Tone tone = makeTone(harmonicTone(60, 0, 0.1), rate, 60).value();
        std::vector<float> samples(3 * rate);
        Note note{0.5, 3, 60};
        playTone(samples, rate, tone, {}, note);
        QCOMPARE_LT(std::abs(note.duration() - 0.5), 0.06); // 48 dB are 5.5 time constants
    }

    void labelsMatchTheSound_data() {
        QTest::addColumn<int>("program");
        QTest::addColumn<int>("action");
        QTest::addColumn<bool>("sampled");
        for (const auto& [program, action] : {std::pair{0, Action::Hammered},
                                              {25, Action::Plucked},
                                              {11, Action::Mallet},
                                              {20, Action::Organ},
                                              {40, Action::Bowed},
                                              {71, Action::Clarinet},
                                              {56, Action::Brass}})
            for (const bool sampled : {false, true})
                QTest::addRow("program %d, %s", program, sampled ? "sampled" : "modelled")
                    << program << static_cast<int>(action) << sampled;
        QTest::newRow("voice") << 0 << static_cast<int>(Action::Sung) << false;
    }

    void labelsMatchTheSound() {
        QFETCH(int, program);
        QFETCH(int, action);
        QFETCH(bool, sampled);
        std::vector<std::filesystem::path> fonts = installedSoundFonts();
        if (sampled && fonts.empty())
            QSKIP("No SoundFont is installed, or the build has no FluidSynth");
        fonts.resize(sampled ? 1 : 0);
        const SampleLibrary library(fonts, rate);
        const Instrument instrument{program, static_cast<Action>(action), {48, 84}};
        const Stage stage{rate, 3, -0.37};
        const Notes line{{0.3, 1, 57, 80}, {1.9, 2.7, 64, 80}};

        std::vector<double> pitchErrors;
        std::vector<double> rises;
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            const auto play = instrument.action <= Action::Mallet ? playStruck : playHeld;
            const Part part =
                instrument.action == Action::Sung   ? sing(line, writeLyrics(line, random), stage, random)
                : instrument.action > Action::Organ ? playLine(line, instrument, library, stage, random)
                                                    : play(line, instrument, library, stage, random);
            QCOMPARE(part.notes.size(), line.size());
            for (const Note& note : part.notes) {
                const double heard =
                    periodicPitch(between(part.samples, note.onset + 0.2, note.onset + 0.27), note.pitch);
                pitchErrors.push_back(
                    std::abs(heard - meanPitch(note, note.onset + 0.217, note.onset + 0.26)));
                rises.push_back(rms(between(part.samples, note.onset + 0.01, note.onset + 0.04)) /
                                (rms(between(part.samples, note.onset - 0.05, note.onset - 0.02)) + 1e-9));
            }
        }
        std::ranges::sort(pitchErrors);
        std::ranges::sort(rises);
        QCOMPARE_LT(pitchErrors[pitchErrors.size() / 2], 0.08);
        QCOMPARE_LT(pitchErrors.back(), 0.3);
        QCOMPARE_GT(rises[rises.size() / 4], instrument.action == Action::Sung ? 1.3 : 10);
    }

    void aSungNoteEndsWhereTheNextConsonantBegins() {
        const Notes line{{0.3, 0.8, 60, 80}, {0.8, 1.3, 60, 80}};
        const Consonant hiss{'s', 0.11, 0, 0.5, {320, 1500, 2600}, 0.02, 6000};
        const Syllable syllable{&hiss, {750, 1220, 2550}, {750, 1220, 2550}};
        Random random(5);
        const Part part = sing(line, {syllable, syllable}, {rate, 2}, random);
        QCOMPARE(part.notes[1].onset, 0.8);
        QCOMPARE_LT(part.notes[0].offset, 0.75);
        QCOMPARE_LT(rms(between(part.samples, 0.765, 0.775)), 0.2 * rms(between(part.samples, 0.9, 1)));
        QVERIFY(!part.f0[76].voiced);
        QVERIFY(part.f0[100].voiced);
        QCOMPARE_LT(std::abs(pitchFromHz(part.f0[100].frequency) - part.notes[1].pitchAt(1)), 0.03);
    }
};

QTEST_GUILESS_MAIN(InstrumentsTest)
#include "instruments_test.moc"
