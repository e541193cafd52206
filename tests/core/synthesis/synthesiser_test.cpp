#include "fixtures.h"

#include "datasets/dataset.h"
#include "formats/midi.h"
#include "music/pitch.h"
#include "support/files.h"
#include "synthesis/signal.h"
#include "synthesis/synthesiser.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::synthesis;
using namespace pitchlens::test;

namespace {

/// A minute of one interval, repeated.
void writeInterval(const std::filesystem::path& path, int low, int high) {
    Notes notes;
    for (int second = 0; second < 60; ++second)
        for (const int key : {low, high})
            notes.push_back({1.0 * second, second + 0.5, 1.0 * key, 80});
    writeFile(path, encodeMidi(notes));
}

} // namespace

class SynthesiserTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unisonsBecomeOneLabel() {
        QCOMPARE(mergeUnisons({{1, 2, 60, 50}, {1.02, 3, 60.1, 90}, {1, 2, 61, 70}}),
                 (Notes{{1, 3, 60, 90}, {1, 2, 61, 70}}));
        QCOMPARE(mergeUnisons({{1, 4, 60, 50}, {2, 3, 60, 90}}), (Notes{{1, 2, 60, 50}, {2, 4, 60, 90}}));
    }

    void cuttingANoteLeavesItsCurveInPlace() {
        Note note{1, 3, 60};
        traceBend(note, [](double time) { return 58 + time; });
        const Note cut = notesWithin({note}, 2).at(0);
        QCOMPARE(cut.offset, 2.0);
        QCOMPARE_LT(std::abs(cut.pitchAt(1.7) - 59.7), 1e-3);
    }

    void everyKindGivesSoundAndValidLabels_data() {
        QTest::addColumn<QString>("kind");
        for (const Scene& scene : scenes())
            QTest::newRow(std::string(scene.name).c_str()) << QString::fromStdString(std::string(scene.name));
    }

    void everyKindGivesSoundAndValidLabels() {
        QFETCH(QString, kind);
        for (const auto& [seconds, rate] : {std::pair{1.0, 44100}, {5.0, 16000}}) {
            const Synthesiser synthesiser({.seconds = seconds, .rate = rate, .kinds = {kind.toStdString()}});
            std::size_t count = 0;
            for (std::size_t index = 0; index < 12; ++index) {
                const Part clip = synthesiser.clip(index);
                QCOMPARE(clip.samples.size(), static_cast<std::size_t>(seconds * rate));
                QVERIFY(std::ranges::all_of(clip.samples, [](float sample) { return std::abs(sample) < 1; }));
                QVERIFY(clip.notes.empty() || rms(clip.samples) > 0.002);
                QCOMPARE(mergeUnisons(clip.notes).size(), clip.notes.size());
                for (const Note& note : clip.notes) {
                    QVERIFY(note.onset >= 0 && note.onset < note.offset && note.offset <= seconds);
                    QVERIFY(nearestKey(note.pitch) >= 21 && nearestKey(note.pitch) <= 108);
                    QVERIFY(note.velocity >= 1 && note.velocity <= 127);
                }
                count += clip.notes.size();
            }
            QCOMPARE(count == 0, kind == "noise");
        }
    }

    void aClipDependsOnlyOnItsIndexAndTheOptions() {
        SynthesisOptions options{.seconds = 2, .seed = 7, .soundFonts = installedSoundFonts()};
        options.soundFonts.resize(std::min<std::size_t>(options.soundFonts.size(), 1));
        std::vector<Part> clips;
        clips.reserve(10);
        const Synthesiser forwards(options);
        for (std::size_t index = 0; index < 10; ++index)
            clips.push_back(forwards.clip(index));
        const Synthesiser backwards(options);
        for (std::size_t index = clips.size(); index-- > 0;) {
            const Part clip = backwards.clip(index);
            QVERIFY(clip.samples == clips[index].samples);
            QVERIFY(clip.notes == clips[index].notes);
        }
        QVERIFY(Synthesiser({.seconds = 2, .seed = 7}).clip(0).samples !=
                Synthesiser({.seconds = 2, .seed = 8}).clip(0).samples);
    }

    void kindsAreDrawnByWeight() {
        const Synthesiser synthesiser({.kinds = {"voice=3", "Piano=1"}});
        int voices = 0;
        for (std::size_t index = 0; index < 2000; ++index)
            voices += synthesiser.clipName(index).starts_with("voice-00");
        QCOMPARE_LT(std::abs(voices - 1500), 60);
    }

    void midiFoldersAreDrawnEquallyAndSortedByRange() {
        const Scratch scratch;
        writeInterval(scratch / "few/a.MID", 35, 42);
        for (const char* name : {"many/a.mid", "many/b.mid", "many/c.mid", "many/d.midi"})
            writeInterval(scratch / name, 35, 39);
        writeInterval(scratch / "guitar/a.mid", 50, 53);
        const MidiLibrary library({scratch.path()});
        Random random(1);
        const auto interval = [&](MidiLibrary::Repertoire repertoire) {
            const Notes notes = library.excerpt(repertoire, 1, 6, {0, 127}, random);
            const auto [low, high] = std::ranges::minmax(notes, {}, &Note::pitch);
            return high.pitch - low.pitch;
        };
        int fifths = 0;
        for (int draw = 0; draw < 200; ++draw)
            fifths += interval(MidiLibrary::Repertoire::Keyboard) == 7;
        QCOMPARE_LT(std::abs(fifths - 100), 25);
        QCOMPARE(interval(MidiLibrary::Repertoire::Guitar), 3.0);
    }

    void badOptionsAreNamed() {
        const Scratch scratch;
        writeFile(scratch / "junk.sf2", "no font");
        const auto error = [](const SynthesisOptions& options) {
            return errorOf([&] { Synthesiser{options}.clipName(0); });
        };
        QVERIFY(error({.kinds = {"kazoo"}}).contains("\"kazoo\" is no kind of clip; choose from piano,"));
        QVERIFY(error({.kinds = {"piano=much"}}).contains("weight"));
        QVERIFY(error({.soundFonts = {scratch / "junk.sf2"}}).contains("junk.sf2: "));
        QVERIFY(error({.midiFolders = {scratch.path()}}).contains("holds no MIDI files"));
        QVERIFY(error({.midiFolders = {scratch / "absent"}}).contains("no such folder"));
    }

    void aDatasetOpensAndCanBeContinued() {
        const Scratch scratch;
        const Synthesiser synthesiser({.seconds = 2, .kinds = {"voice"}});
        QCOMPARE(synthesiser.writeDataset(scratch.path(), 2), 2U);
        QCOMPARE(synthesiser.writeDataset(scratch.path(), 5), 3U);
        const Dataset dataset = openDataset(scratch.path());
        QCOMPARE(dataset.manifest.origin, LabelOrigin::Synthesised);
        QCOMPARE(dataset.tracks.size(), 5U);
        QCOMPARE(dataset.tracks[4].name, "voice-000004");
        const Note made = synthesiser.clip(4).notes.at(0);
        const Note read = dataset.tracks[4].loadNotes().at(0);
        QCOMPARE_LT(std::abs(read.onset - made.onset), 1e-3);
        QCOMPARE_LT(std::abs(read.pitchAt(made.onset + 0.03) - made.pitchAt(made.onset + 0.03)), 0.02);
    }

    void anotherFoldersFilesAreLeftAlone() {
        const Scratch scratch;
        Synthesiser({.seconds = 1}).writeDataset(scratch / "clips", 1);
        writeFile(scratch / "own/take.wav", "mine");
        for (const char* folder : {"clips", "own"})
            QVERIFY(errorOf([&] {
                        Synthesiser({.seconds = 1, .seed = 1}).writeDataset(scratch / folder, 1);
                    }).contains("choose another folder"));
        QCOMPARE(readManifest(scratch / "clips")->seed, 0U);
        QVERIFY(!readManifest(scratch / "own"));
    }
};

QTEST_GUILESS_MAIN(SynthesiserTest)
#include "synthesiser_test.moc"
