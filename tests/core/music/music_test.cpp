#include "music/note_decoder.h"
#include "music/pitch.h"
#include "music/tuning.h"
#include "support/random.h"

#include <QTest>

using namespace pitchlens;

namespace {

constexpr FrameGrid grid{1000, 10};
constexpr DecoderOptions fine{.thresholds = {0.5, 0.4, 0.03}, .longestGap = 1, .isFine = true};

struct Roll {
    std::vector<ActivationFrame> frames{200};

    void sound(int key, int first, int last, int cents = 0, int level = 200) {
        for (int frame = first; frame <= last; ++frame) {
            Activation& cell = frames[frame][key - lowestKey];
            cell = {cell.onset, static_cast<std::uint8_t>(level), static_cast<std::int8_t>(cents), 80};
        }
    }

    void strike(int key, int first, std::initializer_list<int> levels) {
        for (const int level : levels)
            frames[first++][key - lowestKey].onset = level;
    }

    Notes decode(const DecoderOptions& options) const {
        NoteDecoder decoder(grid, options);
        decoder.append(frames);
        return decoder.notes();
    }
};

} // namespace

class MusicTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesKeys() {
        QCOMPARE(keyName(60), "C4");
        QCOMPARE(keyName(22), "A♯0");
        QCOMPARE(keyName(-1), "B-2");
        QCOMPARE(hzFromPitch(57), 220.0);
    }

    void aBendIsInterpolatedBetweenItsSlices() {
        const Note note{.onset = 1, .offset = 3, .pitch = 60, .bend = {-1, 1}};
        QCOMPARE(note.pitchAt(0), 59.0);
        QCOMPARE(note.pitchAt(2), 60.0);
        QCOMPARE(note.pitchAt(2.25), 60.5);
    }

    void tuningWrapsAroundHalfASemitone() {
        const Notes flat = {{0, 1, 59.45}, {1, 2, 63.55}, {2, 3, 66.65}};
        QVERIFY(std::abs(estimateTuning(flat) + 0.45) < 1e-9);
        QCOMPARE(estimateTuning({}), 0.0);
    }

    void aFewStrayNotesDoNotMoveTheTuning() {
        const Notes notes = {{0, 1, 60.08}, {1, 2, 62.08}, {2, 3, 64.08}, {3, 60, 65.35}, {4, 5, 67.3}};
        QCOMPARE(describeTuning(estimateTuning(notes)), "A4 ≈ 442 Hz");
    }

    void placesANoteBetweenFramesAndKeys() {
        Roll roll;
        roll.strike(60, 9, {50, 250, 150});
        roll.sound(60, 10, 29, 20);
        const Notes notes = roll.decode(fine);
        QCOMPARE(notes.size(), 1U);
        QVERIFY(std::abs(notes[0].onset - (0.1 + 0.01 / 6)) < 1e-6);
        QCOMPARE(notes[0].offset, 0.295);
        QCOMPARE(notes[0].pitch, 60.2);
        QCOMPARE(notes[0].velocity, 80);
        QVERIFY(notes[0].bend.empty());
    }

    void aFlatTopIsOneOnsetAndAShoulderIsNone() {
        Roll roll;
        roll.strike(60, 5, {200, 200, 200, 200, 200, 200, 255, 255, 255});
        roll.sound(60, 5, 40);
        const Notes notes = roll.decode(fine);
        QCOMPARE(notes.size(), 1U);
        QCOMPARE(notes[0].onset, 0.12);
    }

    void aNoteEndsAtTheNextOnsetOrALongGap() {
        Roll roll;
        roll.strike(60, 10, {255});
        roll.strike(60, 30, {255});
        roll.sound(60, 10, 39);
        roll.sound(60, 41, 49);
        roll.sound(60, 52, 70);
        const Notes notes = roll.decode(fine);
        QCOMPARE(notes.size(), 2U);
        QCOMPARE(notes[0].offset, 0.295);
        QCOMPARE(notes[1].offset, 0.495);
    }

    void aPitchMarkedOnTwoKeysIsOneNoteButASemitoneIsTwo() {
        Roll roll;
        for (const auto [key, cents] : {std::pair{60, 48}, {61, -50}, {70, 0}, {71, 0}}) {
            roll.strike(key, 10, {255});
            roll.sound(key, 10, 40, cents);
        }
        QCOMPARE(roll.decode(fine).size(), 3U);
    }

    void soundWithoutAnOnsetIsANoteOnlyOnRequest() {
        Roll roll;
        roll.sound(60, 10, 40);
        roll.sound(61, 10, 40, 0, 150);
        QVERIFY(roll.decode({}).empty());
        const Notes notes = roll.decode({.notesWithoutOnsets = true});
        QCOMPARE(notes.size(), 1U);
        QCOMPARE(notes[0].pitch, 60.0);
    }

    void anyActivationsGiveSoundNotesHoweverTheyArrive() {
        Random random(1);
        for (int trial = 0; trial < 20; ++trial) {
            Roll roll;
            for (ActivationFrame& frame : roll.frames)
                for (Activation& cell : frame)
                    cell = std::bit_cast<Activation>(static_cast<std::uint32_t>(random.bits()));
            const DecoderOptions options{{random.uniform(), random.uniform(), random.uniform(0, 0.05)},
                                         trial % 4,
                                         random.uniform(0, 2),
                                         random.chance(0.5),
                                         random.chance(0.5)};
            NoteDecoder inPieces(grid, options);
            for (const ActivationFrame& frame : roll.frames)
                inPieces.append({&frame, 1});
            const Notes notes = inPieces.notes();
            QVERIFY(notes == roll.decode(options));
            for (const Note& note : notes)
                QVERIFY(note.onset >= 0 && note.duration() > options.thresholds.shortestNote &&
                        note.velocity >= 1 && note.velocity <= 127 && note.confidence <= 1);
        }
    }
};

QTEST_GUILESS_MAIN(MusicTest)
#include "music_test.moc"
