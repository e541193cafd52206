#include "music/f0_decoder.h"
#include "music/pitch.h"
#include "music/solo_notes.h"
#include "support/random.h"

#include <QTest>

using namespace pitchlens;

namespace {

constexpr FrameGrid grid{1000, 10};
constexpr F0Options smooth{.smooth = true};

double vibrato(double time, double width) {
    return width * std::sin(2 * std::numbers::pi * 5.5 * time);
}

/// `pitchAt` gives 0 where unvoiced.
F0Track curveOf(double seconds, const std::function<double(double)>& pitchAt) {
    F0Track curve;
    for (int frame = 0; frame < grid.frames(seconds); ++frame) {
        const double pitch = pitchAt(grid.seconds(frame));
        curve.push_back({grid.seconds(frame), hzFromPitch(pitch), 0.8F, pitch > 0});
    }
    return curve;
}

} // namespace

class F0DecodingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void peaksAreWeightedMeansInOrderOfHeight() {
        const std::vector<float> probabilities{0.2F, 0, 0, 0.1F, 0.4F, 0.3F, 0, 0};
        const auto peaks = highestPeaks(probabilities, 1, [](int index) { return 60.0F + index; });
        QCOMPARE(peaks[0].pitch, 64.25F);
        QCOMPARE(peaks[0].probability, 0.8F);
        QCOMPARE(peaks[1].pitch, 60.0F);
        QCOMPARE(peaks[2].probability, 0.0F);
    }

    void smoothingDropsASlipButKeepsVibratoAndARealLeap() {
        std::vector<F0Frame> frames;
        for (int frame = 0; frame < 100; ++frame) {
            const float pitch = (frame < 60 ? 57 : 69) + vibrato(grid.seconds(frame), 0.8);
            frames.push_back({{{{pitch, 0.9F}, {pitch - 12, 0.1F}}}, 0.9F});
        }
        const F0Track truth = decodeF0(grid, frames, {});
        const float right = frames[20].candidates[0].pitch;
        frames[20].candidates = {{{right + 12, 0.7F}, {right, 0.3F}}};
        QCOMPARE(decodeF0(grid, frames, smooth), truth);
        QVERIFY(decodeF0(grid, frames, {})[20].frequency > 1.9 * truth[20].frequency);
    }

    void smoothingBridgesAFlickerButNotABreath() {
        std::vector<F0Frame> frames(50, {{{{60, 1}}}, 0.9F});
        frames[10].confidence = 0.3F;
        for (int frame = 30; frame < 35; ++frame)
            frames[frame].confidence = 0.05F;
        QCOMPARE(std::ranges::count(decodeF0(grid, frames, {}), false, &F0Point::voiced), 6);
        QCOMPARE(std::ranges::count(decodeF0(grid, frames, smooth), false, &F0Point::voiced), 5);
        QCOMPARE(std::ranges::count(decodeF0(grid, frames, {0.95, true}), true, &F0Point::voiced), 0);
    }

    void everyFrameComesOutOnceHoweverItGoesIn() {
        Random random(1);
        std::vector<F0Frame> frames(20000);
        for (F0Frame& frame : frames)
            frame = {{{{float(random.uniform(40, 80)), 0.6F}, {60, 0.4F}}}, float(random.uniform())};
        F0Track inPieces;
        F0Decoder decoder(grid, smooth, appendingTo(inPieces));
        for (std::span rest(frames); !rest.empty();) {
            const std::size_t count = std::min<std::size_t>(rest.size(), random.integer(0, 5000));
            decoder.append(rest.first(count));
            rest = rest.subspan(count);
        }
        decoder.finish();
        QCOMPARE(inPieces, decodeF0(grid, frames, smooth));
        QCOMPARE(inPieces.size(), frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index)
            QVERIFY(inPieces[index].time == grid.seconds(index) &&
                    inPieces[index].confidence == frames[index].confidence);
    }

    void aScoopWithWideVibratoAndDriftIsOneNote() {
        const auto pitchAt = [](double time) {
            return time < 0.2 || time > 4
                       ? 0
                       : 62 - 2 * std::exp((0.2 - time) / 0.03) + 0.1 * time + vibrato(time, 0.9);
        };
        const Notes notes = soloNotes(curveOf(5, pitchAt));
        QCOMPARE(notes.size(), 1U);
        QVERIFY(std::abs(notes[0].onset - 0.2) < 0.011 && std::abs(notes[0].offset - 4) < 0.011);
        QVERIFY(std::abs(notes[0].pitch - 62.2) < 0.1);
        QVERIFY(std::abs(notes[0].pitchAt(2.04) - pitchAt(2.04)) < 0.02);
    }

    void slurredSemitonesAndRepeatsAfterABreakAreNotes() {
        const Notes sung{
            {0.1, 0.5, 60.3}, {0.5, 0.7, 61.3}, {0.7, 1.2, 60.3}, {1.25, 1.6, 60.3}, {1.6, 1.72, 67}};
        const Notes found = soloNotes(curveOf(2, [&](double time) {
            const auto note = std::ranges::upper_bound(sung, time, {}, &Note::offset);
            return note == sung.end() || time < note->onset ? 0 : note->pitch + vibrato(time, 0.15);
        }));
        QCOMPARE(found.size(), sung.size());
        for (std::size_t index = 0; index < sung.size(); ++index)
            QVERIFY(std::abs(found[index].onset - sung[index].onset) < 0.02 &&
                    std::abs(found[index].pitch - sung[index].pitch) < 0.15);
        QVERIFY(soloNotes({}).empty());
    }
};

QTEST_GUILESS_MAIN(F0DecodingTest)
#include "f0_decoding_test.moc"
