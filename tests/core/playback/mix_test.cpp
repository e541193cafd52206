#include "fixtures.h"

#include "audio/audio_writer.h"
#include "dsp/vqt.h"
#include "playback/playback_stream.h"
#include "synthesis/instruments/font_player.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int rate = 16000;
constexpr int left = 0, right = 1;

/// One ear of a rendered file.
struct Heard {
    std::vector<float> samples;

    double pitchAt(double seconds) const {
        const Vqt vqt(
            {.grid = {rate, 160}, .lowestPitch = 40, .binsPerOctave = 120, .binCount = 400, .alpha = 0.02});
        const std::vector<float> bins = vqt.magnitudes(samples, std::lround(seconds * rate), 1);
        return vqt.settings().pitchOfBin(std::ranges::max_element(bins) - bins.begin());
    }

    /// From the first to the last moment at that share of its peak.
    Range span(double share = 0.3) const {
        const float peak = std::ranges::max(samples);
        const auto isLoud = [&](float sample) { return sample > share * peak; };
        return {static_cast<double>(std::ranges::find_if(samples, isLoud) - samples.begin()) / rate,
                static_cast<double>(samples.rend() - std::find_if(samples.rbegin(), samples.rend(), isLoud)) /
                    rate};
    }
};

bool isNear(double value, double wanted, double tolerance) {
    return std::abs(value - wanted) <= tolerance || (qWarning() << value << "is not" << wanted, false);
}

} // namespace

class MixTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::filesystem::path m_take = m_scratch / "take.wav";

    Heard rendered(const Mix& mix, Pace pace, int ear) {
        renderMix(m_scratch / "mix.wav", m_take, {}, {0.5, 3}, mix, pace);
        return {readMono(m_scratch / "mix.wav", rate, ear)};
    }

    static Mix flute(Notes notes) {
        return {.notesLevel = 1,
                .isSplit = true,
                .notes = std::make_shared<Notes>(std::move(notes)),
                .parts = {{"", 79}}};
    }

private Q_SLOTS:
    void initTestCase() { writeAudio(m_take, renderTones({{1, 2, 69}}, rate, 3), rate); }

    void slowingKeepsThePitchOrLowersItAndAllStaysInStep_data() {
        QTest::addColumn<double>("speed");
        QTest::addColumn<bool>("keepsPitch");
        QTest::addColumn<double>("fall");
        QTest::newRow("full") << 1.0 << true << 0.0;
        QTest::newRow("stretched") << 0.7 << true << 0.0;
        QTest::newRow("a quarter, stretched") << 0.25 << true << 0.0;
        QTest::newRow("a quarter, tape") << 0.25 << false << 24.0;
    }

    void slowingKeepsThePitchOrLowersItAndAllStaysInStep() {
        QFETCH(double, speed);
        QFETCH(bool, keepsPitch);
        QFETCH(double, fall);
        const F0Track curve{{1.5, 523.25, 1, true}, {2.5, 523.25, 1, false}, {3, 0, 1, false}};
        const Mix mix{.curveLevel = 1, .isSplit = true, .curve = std::make_shared<F0Track>(curve)};
        const Heard recording = rendered(mix, {speed, keepsPitch}, left);
        const Heard tone{readMono(m_scratch / "mix.wav", rate, right)};
        QVERIFY(isNear(recording.samples.size() * speed / rate, 2.5, 0.001));
        QVERIFY(isNear(recording.pitchAt(1 / speed), 69 - fall, 0.1) &&
                isNear(tone.pitchAt(1.5 / speed), 72 - fall, 0.1));
        QVERIFY(isNear(recording.span().from * speed, 0.5, 0.02) &&
                isNear(recording.span().to * speed, 1.5, 0.02));
        QVERIFY(isNear(tone.span().from * speed, 1, 0.005) && isNear(tone.span().to * speed, 2, 0.005));

        PlaybackStream stream({.file = m_take, .start = 0.5, .loop = Range{0, 1}}, rate, {},
                              {speed, keepsPitch});
        stream.setHeard(std::lround(0.75 / speed * rate));
        QVERIFY(isNear(stream.position(), 0.25, 1e-4));
    }

    void levelsScaleEachSource() {
        const float full = std::ranges::max(rendered({}, {}, left).samples);
        QVERIFY(
            isNear(std::ranges::max(rendered({.recordingLevel = 0.25}, {}, right).samples), full / 4, 0.002));
        QCOMPARE(std::ranges::max(rendered({.isSplit = true}, {}, right).samples), 0.0F);
        QVERIFY(
            errorOf([&] { renderMix(m_take, m_take, {}, {0, 1}, {}, {}); }).contains("the recording itself"));
    }

    void notesSoundAtTheirTimesWithTheirCentsAndBends() {
        if (synthesis::installedSoundFonts().empty())
            QSKIP("needs a SoundFont");
        const double inTune = rendered(flute({{1.5, 2.5, 72}}), {}, right).pitchAt(1.3);
        QVERIFY(isNear(inTune, 72, 0.2));
        const Heard slide = rendered(flute({{1.5, 2.5, 72.4, 80, 1, {0, 0, 3, 3}}}), {}, right);
        QVERIFY(isNear(slide.pitchAt(1.2), inTune + 0.4, 0.11) &&
                isNear(slide.pitchAt(1.8), inTune + 3.4, 0.11));
        QVERIFY(isNear(slide.span(0.02).from, 1, 0.015) && isNear(slide.span().to, 2, 0.15));
        QVERIFY(
            isNear(rendered(flute({{0, 2, 72}}), {}, right).span(0.02).from, 0, 0.015)); // it began earlier
    }

    void anEditDuringPlaybackDoesNotStrikeTheOtherNotesAgain() {
        if (synthesis::installedSoundFonts().empty())
            QSKIP("needs a SoundFont");
        const auto secondHalf = [](const std::optional<Notes>& later) {
            PlaybackStream stream({}, rate, flute({{0, 3, 72}}));
            std::vector<float> samples(rate);
            stream.read(samples);
            if (later)
                stream.setMix(flute(*later));
            stream.read(samples);
            return samples;
        };
        QVERIFY(secondHalf({{{0, 3, 72}, {2, 3, 60}}}) == secondHalf({}));
        QVERIFY(secondHalf({{{0, 3, 73}}}) != secondHalf({}));
    }
};

QTEST_GUILESS_MAIN(MixTest)
#include "mix_test.moc"
