#include "fixtures.h"

#include "audio/audio_writer.h"
#include "measuring/beat_tracking.h"
#include "measuring/pitch_histogram.h"
#include "measuring/vibrato.h"
#include "music/beats.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

/// Two seconds at 50 frames a second, drifting by half a semitone.
Note swinging(double rate, double cents) {
    Note note{.onset = 1, .offset = 3, .pitch = 62};
    for (int slice = 0; slice < 100; ++slice)
        note.bend.push_back(cents / 100 * std::sin(2 * M_PI * rate * slice / 50) + (slice - 50) / 200.0);
    return note;
}

std::map<double, double> peaksOf(const PitchHistogram& histogram) {
    std::map<double, double> peaks;
    for (std::size_t bin = 0; bin < histogram.cents.size(); ++bin)
        if (histogram.seconds[bin] > 0)
            peaks[histogram.cents[bin]] = histogram.seconds[bin];
    return peaks;
}

} // namespace

class MeasuringTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Scale scaleOf(const std::string& text) {
        writeFile(m_scratch / "a.scl", text);
        return readScala(m_scratch / "a.scl");
    }

private Q_SLOTS:
    void vibratoHasItsRateAndWidth() {
        for (const auto& [rate, cents] : {std::pair{4.2, 15.0}, {5.7, 40.0}, {7.5, 120.0}}) {
            const Vibrato found = vibratoOf(swinging(rate, cents)).value_or(Vibrato());
            QCOMPARE_LT(std::abs(found.rate - rate), 0.05);
            QCOMPARE_LT(std::abs(found.width / cents - 1), 0.03);
        }
        QVERIFY(!vibratoOf(swinging(6, 3)) && !vibratoOf(swinging(1.5, 50)) && !vibratoOf({0, 1, 60}));
    }

    void vibratoComesFromACurveOnlyIfThatFollowsTheNote() {
        const Note sung = swinging(6, 50);
        F0Track curve;
        for (int point = 0; point < 400; ++point)
            curve.push_back({point / 100.0, hzFromPitch(sung.pitchAt(point / 100.0)), 1, true});
        QCOMPARE(qRound(vibratoOf({1, 3, 62}, curve).value_or(Vibrato()).rate), 6);
        QVERIFY(!vibratoOf({1, 3, 63}, curve));
    }

    void histogramsCountSecondsFromTheTonicInTheTuning() {
        const Notes notes{{0, 1, 61}, {1, 3, 73}, {3, 4, 64.85}, {4, 6, 60.9}};
        HistogramOptions options{{0.5, 5}, -1, {.tonic = 2}};
        QCOMPARE(peaksOf(histogramOf(notes, options)),
                 (std::map<double, double>{{-10, 1}, {0, 2.5}, {385, 1}}));
        QCOMPARE(histogramOf(notes, options).degrees.size(), 12U);
        options.isFolded = false;
        options.scale.cents = {702, 1200};
        QCOMPARE(peaksOf(histogramOf(notes, options)).at(1200), 2.0);
        QCOMPARE(histogramOf(notes, options).degrees, (std::vector<double>{0, 702, 1200}));
        const F0Track curve{{1, 440, 1, true}, {1.5, 440, 1, false}, {2, 0, 1, false}};
        QCOMPARE(peaksOf(histogramOf(curve, options)), (std::map<double, double>{{800, 0.5}}));
    }

    void scalaFilesAreReadAsPeopleSaveThem() {
        for (const char* text : {"! a.scl\n!\nMixed\n 3\n!\n 386.314\n 3/2\n 2\n",
                                 "\xEF\xBB\xBF! a.scl\r\nMixed\r\n\r\n3 ! pitches\r\n386,314 cents\r\n\t3 / "
                                 "2 fifth\r\n2/1\r\nA remark",
                                 "Mixed\nfrom a book\n3\n386.314\n3/2!G\n1200.\n"}) {
            const Scale scale = scaleOf(text);
            QCOMPARE(scale.name, "Mixed");
            QVERIFY(std::ranges::equal(scale.cents, std::array{386.314, 701.955, 1200.0},
                                       [](double a, double b) { return std::abs(a - b) < 0.001; }));
        }
        QCOMPARE(scaleOf("! x\n\n1\n2/1\n").name, "a");
        QCOMPARE(scaleOf("1731\n1\n2/1\n").name, "1731");
        QVERIFY(errorOf([&] { scaleOf("x\n2\n3/0\n2/1"); }).contains("a.scl: line 3"));
        QVERIFY(errorOf([&] { scaleOf("x\n3\n3/2\n2/1"); }).contains("announces 3"));
        QVERIFY(errorOf([&] { scaleOf("x\n2\n700\n1200"); }).contains("decimal point"));
        QVERIFY(errorOf([&] { scaleOf(""); }).contains("not a Scala scale"));
    }

    void beatsAreFoundThroughARitardando() {
        Random random(1);
        std::vector<double> truth{2};
        Notes notes;
        for (int beat = 0; beat < 40; ++beat) {
            const double onset = truth.back(), period = 0.5 + 0.004 * beat;
            for (const double key : {48, 55, 64})
                notes.push_back({onset, onset + period / 3, key + random.integer(0, 5)});
            if (random.chance(0.4) && beat < 39)
                notes.push_back({onset + period / 2, onset + period * 0.8, 72});
            truth.push_back(onset + period);
        }
        truth.pop_back();
        writeAudio(m_scratch / "a.wav", renderTones(notes, 16000, 30), 16000);
        const std::vector<double> found = estimateBeats(m_scratch / "a.wav", {}, {0, 30});
        QCOMPARE(found.size(), truth.size());
        QVERIFY(std::ranges::equal(found, truth, [](double a, double b) { return std::abs(a - b) < 0.025; }));
        QCOMPARE_LT(std::abs(Beats{estimateBeats(m_scratch / "a.wav", {}, {5, 20}, 54)}.usualTempo() - 54),
                    4);
        QVERIFY(estimateBeats(m_scratch / "a.wav", {}, {27, 30}).empty());
    }

    void barLinesStayWhenBeatsAreReplaced() {
        Beats beats{{1, 2, 3, 4, 5, 6}, {3, 4}, 1};
        beats.replace(0.5, 0.5, {0.5});
        QCOMPARE(beats.placeInBar(beats.nearest(5)), 0);
        beats.replace(5.5, 5.95, {5.95});
        QCOMPARE(beats.times, (std::vector<double>{0.5, 1, 2, 3, 4, 5, 5.95}));
        QCOMPARE(beats.placeInBar(beats.nearest(2)), 0);
        QCOMPARE(beats.snapped(0.3, 2), 0.25);
    }
};

QTEST_GUILESS_MAIN(MeasuringTest)
#include "measuring_test.moc"
