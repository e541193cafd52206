#include "fixtures.h"

#include "audio/audio_writer.h"
#include "datasets/label_shift.h"
#include "datasets/track_check.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>

#include <fmt/format.h>

#include <map>

namespace fs = std::filesystem;
using namespace pitchlens;
using namespace pitchlens::test;

namespace {

using Files = std::map<std::string, std::string>;

const std::string noteTable = "onset,offset,pitch\n1,2,57\n";
const std::string midiNote = encodeMidi({{1, 2, 57}});

void create(const fs::path& folder, const Files& files) {
    for (const auto& [name, content] : files)
        writeFile(folder / name, content);
}

/// The layout, and each track's name, split, group, first note and first point of its curve.
QString described(const Files& files) {
    const Scratch scratch;
    create(scratch.path(), files);
    const Dataset dataset = openDataset(scratch.path());
    std::string text = dataset.layout;
    for (const Track& track : dataset.tracks) {
        text += fmt::format(" | {} {} ({})", track.name, splitName(track.split), track.group);
        for (const Note& note : track.loadNotes ? track.loadNotes() : Notes())
            text += fmt::format(" {:g}-{:g}:{:g}", note.onset, note.offset, note.pitch);
        for (const F0Point& point : track.loadF0 ? track.loadF0() : F0Track())
            text += fmt::format(" {:g}:{:g}Hz", point.time, point.frequency);
    }
    return QString::fromStdString(text + std::string(dataset.problems.size(), '!'));
}

Notes shifted(Notes notes, LabelShift shift) {
    for (Note& note : notes)
        note = {note.onset + shift.seconds, note.offset + shift.seconds, note.pitch + shift.semitones};
    std::erase_if(notes, [](const Note& note) { return note.onset < 0; });
    return notes;
}

bool finds(const Track& track, const Notes& notes, LabelShift planted) {
    const LabelShift found = findLabelShift(track.audio, track.channel, shifted(notes, planted));
    return std::abs(found.seconds - planted.seconds) < 0.11 && found.semitones == planted.semitones;
}

// Not a semitone down: the sung labels are up to half a semitone sharp already.
constexpr auto plantedShifts = std::to_array<LabelShift>({{0.3, 0}, {-0.3, 0}, {0, 1}, {0, 12}, {0, -12}});

} // namespace

class DatasetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void soloLayouts() {
        QCOMPARE(described({{"gs/audio_mono-mic/03_BN1_solo_mic.wav", ""},
                            {"gs/annotation/03_BN1_solo.jams", R"({"annotations": [{"namespace": "note_midi",
                                "data": [{"time": 1, "duration": 1, "value": 44.5}]}]})"}}),
                 "GuitarSet | 03_BN1_solo train (player 03) 1-2:44.5");
        QCOMPARE(described({{"2004/a.wav", ""},
                            {"2004/a.midi", midiNote},
                            {"maestro-v3.0.0.csv",
                             "canonical_composer,canonical_title,split,midi_filename,audio_filename\n"
                             "Bach,\"Air, 2\",test,2004/a.midi,2004/a.wav\nX,Y,train,b.midi,b.wav\n"}}),
                 "MAESTRO | 2004/a test (Bach: Air, 2) 1-2:57!");
        QCOMPARE(
            described({{"A/MUS/MAPS_MUS-b_1_A.wav", ""},
                       {"A/MUS/MAPS_MUS-b_1_A.mid", midiNote},
                       {"A/ISOL/x.wav", ""},
                       {"E/MUS/MAPS_MUS-b_1_ENSTDkCl.wav", ""},
                       {"E/MUS/MAPS_MUS-b_1_ENSTDkCl.txt", "OnsetTime\tOffsetTime\tMidiPitch\n1\t2\t57\n"}}),
            "MAPS | A/MUS/MAPS_MUS-b_1_A validation (b_1) 1-2:57 | E/MUS/MAPS_MUS-b_1_ENSTDkCl test (b_1) "
            "1-2:57");
        QCOMPARE(described({{"Wavfile/amy_1_01.wav", ""}, {"PitchLabel/amy_1_01.pv", "0\n57\n"}}),
                 "MIR-1K | amy_1_01 train (amy) 0.02:0Hz 0.04:220Hz");
        QCOMPARE(described({{"audio_stems/A_B.RESYN.wav", ""}, {"annotation_stems/A_B.RESYN.csv", "0,55\n"}}),
                 "MDB-stem-synth | A_B train (A) 0:55Hz");
        QCOMPARE(described({{"Audio/vocadito_1.wav", ""},
                            {"vocadito_metadata.csv", "track_id,singer_id\n1,S9\n"},
                            {"Annotations/Notes/vocadito_1_notesA1.csv", "1,220,1\n"}}),
                 "vocadito | vocadito_1 train (S9) 1-2:57!");
        QCOMPARE(described({{"genres/jazz/jazz.00001.au", ""}}),
                 "GTZAN | jazz/jazz.00001 train (jazz/jazz.00001)");
    }

    void ensembleLayouts() {
        QCOMPARE(
            described({{"test_data/1759.wav", ""},
                       {"test_labels/1759.csv", "start_time,end_time,instrument,note\n44100,88200,1,57\n"}}),
            "MusicNet | 1759 test (1759) 1-2:57");
        QCOMPARE(described({{"omitted/Track2/mix.flac", ""},
                            {"omitted/Track2/metadata.yaml", ""},
                            {"test/Track1/mix.flac", ""},
                            {"test/Track1/MIDI/S0.mid", midiNote},
                            {"test/Track1/MIDI/S1.mid", midiNote},
                            {"test/Track1/metadata.yaml",
                             "stems:\n S0: {audio_rendered: true, is_drum: false, inst_class: Bass}\n"
                             " S1: {audio_rendered: true, is_drum: true}\n S2: {audio_rendered: false}\n"}}),
                 "Slakh2100 | test/Track1 test (Track1) 1-2:45");
        QCOMPARE(described({{"01_Air_vn/AuMix_01_Air_vn.wav", ""},
                            {"01_Air_vn/AuSep_1_vn.wav", ""},
                            {"01_Air_vn/._AuSep_2.wav", ""},
                            {"01_Air_vn/Notes_1_vn.txt", "1\t\t220\t\t1\n"},
                            {"01_Air_vn/F0s_1_vn.txt", "0.023 220\n"}}),
                 "URMP | 01_Air_vn/AuMix_01_Air_vn train (Air) 1-2:57 | 01_Air_vn/AuSep_1_vn train (Air) "
                 "0.023:220Hz");
    }

    void plainFolders() {
        QCOMPARE(described({{"train/a.WAV", ""},
                            {"train/a.MID", midiNote},
                            {"train/a.csv", "time,frequency\n0,220\n"},
                            {"test/b.flac", ""},
                            {"test/b.notes.csv", noteTable},
                            {"test/b.txt", "lyrics"}}),
                 "plain folder | test/b test (test/b) 1-2:57 | train/a train (train/a) 1-2:57 0:220Hz");
        QCOMPARE(described({{"a.wav", ""}, {"a.mp3", ""}, {"a.csv", "1,2,3\n"}, {"lost.mid", ""}}),
                 "unlabelled audio | a train (a)!!!");
        QVERIFY(errorOf([] { described({{"readme", ""}}); }).contains("no audio"));
    }

    void seededSplitsKeepGroupsWhole() {
        const Scratch scratch;
        for (int index = 0; index < 40; ++index)
            create(scratch.path(), {{fmt::format("singer {}/{}.wav", index % 20, index), ""}});
        fs::create_directory_symlink(scratch.path(), scratch / "loop");
        const auto groups = [&](Split split, std::uint64_t seed) {
            std::map<std::string, int> sizes;
            for (const Track& track : openDataset(scratch.path(), {.split = split, .splitSeed = seed}).tracks)
                ++sizes[track.group];
            std::erase_if(sizes, [](const auto& group) { return group.second != 2; });
            return sizes;
        };
        QCOMPARE(groups(Split::Train, 0).size(), 16U);
        QCOMPARE(groups(Split::Test, 0).size(), 2U);
        QVERIFY(groups(Split::Test, 0) == groups(Split::Test, 0));
        QVERIFY(groups(Split::Test, 0) != groups(Split::Test, 1));
    }

    void manifestsMarkModelLabels() {
        const Scratch scratch;
        const Manifest manifest{LabelOrigin::Model, "basic-pitch", 7, {"tapes"}, "onset 0.5"};
        create(scratch / "set", {{"jazz/jazz.00001.wav", ""}, {"jazz/jazz.00001.notes.csv", noteTable}});
        writeManifest(scratch / "set", manifest);
        QVERIFY(openDataset(scratch.path()).manifest == manifest);
        QCOMPARE(openDataset(scratch / "set").layout, "plain folder");
        create(scratch / "set", {{"dataset.json", R"({"format": "pitchlens-dataset", "version": 2})"}});
        QVERIFY(errorOf([&] { openDataset(scratch / "set"); }).contains("newer version"));
    }

    void checksNameEachFault() {
        Random random(1);
        Notes tune;
        for (double onset = 0.5; tune.size() < 14; onset = tune.back().offset + 0.05)
            tune.push_back(
                {onset, onset + random.uniform(0.15, 0.5), static_cast<double>(random.integer(50, 72))});
        const auto with = [&](const Note& extra) {
            Notes notes = tune;
            notes.push_back(extra);
            return notes;
        };
        const Scratch scratch;
        const std::vector<Notes> labels{tune, with({9, 20, 60}), with(tune[3]), shifted(tune, {0.3, 0}),
                                        shifted(tune, {0, -12})};
        for (std::size_t index = 0; index < labels.size(); ++index) {
            writeAudio(scratch / fmt::format("{}.wav", index), renderTones(tune, 16000, 9), 16000);
            writeNoteTable(scratch / fmt::format("{}.notes.csv", index), labels[index]);
        }
        create(scratch.path(), {{"junk.wav", "junk"}, {"junk.mid", "junk"}});

        using enum Problem::Kind;
        std::vector<std::vector<Problem::Kind>> kinds;
        for (const TrackReport& report : checkTracks(openDataset(scratch.path()).tracks, CheckDepth::Sound))
            std::ranges::transform(report.problems, std::back_inserter(kinds.emplace_back()), &Problem::kind);
        QVERIFY(
            kinds ==
            decltype(kinds)(
                {{}, {PastTheEnd}, {Doubled}, {ShiftedInTime}, {ShiftedInPitch}, {Unreadable, Unreadable}}));
    }

    void realLayoutsLoad() {
        if (!fs::exists(sharedData("layouts")))
            QSKIP("needs the samples of real layouts");
        const Dataset dataset = openDataset(sharedData("layouts"));
        QCOMPARE(dataset.layout, "GuitarSet and MAESTRO and MDB-stem-synth and Slakh2100 and vocadito");
        QCOMPARE(dataset.tracks.size(), 7U);
        for (const TrackReport& report : checkTracks(dataset.tracks, CheckDepth::Sound))
            for (const Problem& problem : report.problems)
                QVERIFY2(problem.kind == Problem::Kind::PastTheEnd,
                         problem.message.c_str()); // the audio is cut
    }

    void shiftsShowInRealRecordings() {
        if (!fs::exists(sharedData("eval")))
            QSKIP("needs real recordings");
        for (const char* set : {"piano", "ensemble", "guitar", "voice", "MIR-1K", "f0-instruments"}) {
            const Track track = openDataset(sharedData("eval") / set).tracks.front();
            const Notes notes = track.loadNotes ? track.loadNotes() : steadyStretches(track.loadF0());
            QVERIFY2(finds(track, notes, {}), set);
            for (const LabelShift shift : plantedShifts)
                QVERIFY2(finds(track, notes, shift),
                         fmt::format("{} {} {}", set, shift.seconds, shift.semitones).c_str());
        }
    }
};

QTEST_GUILESS_MAIN(DatasetsTest)
#include "datasets_test.moc"
