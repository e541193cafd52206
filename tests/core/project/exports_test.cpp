#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/midi_clock.h"
#include "formats/midi_events.h"
#include "music/tuning.h"
#include "project/exports.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

bool areAlike(const Notes& found, const Notes& expected, double semitones = 0.01) {
    return std::ranges::equal(found, expected, [&](const Note& a, const Note& b) {
        return std::max(std::abs(a.onset - b.onset), std::abs(a.offset - b.offset)) < 0.002 &&
               std::abs(a.pitch - b.pitch) < semitones;
    });
}

Project projectOf(Notes notes) {
    return {.duration = 10, .foundNotes = std::make_shared<Notes>(std::move(notes))};
}

std::vector<int> keysOf(const std::string& bytes) {
    std::vector<int> keys;
    for (const midi::Event& event : midi::parseSequence(bytes).events)
        if (event.message == midi::NoteOn)
            keys.push_back(event.first);
    return keys;
}

/// A waltz that slows down, with an upbeat, in two parts.
Project waltz() {
    Project project =
        projectOf({{0.7, 1.2, 67}, {1.2, 1.8, 72}, {1.2, 3.3, 48}, {2.15, 2.5, 74}, {3.3, 4, 76}});
    Notes notes = *project.foundNotes;
    sortNotes(notes);
    notes[1].part = 1;
    notes[0].label = "=upbeat, soft";
    project.foundNotes = std::make_shared<Notes>(notes);
    Marks& marks = project.corrections.marks;
    marks.beats = {{0.7, 1.2, 1.8, 2.5, 3.3}, {3, 4}, 1};
    marks.parts = {{"Violin", 40}, {"Cello", 42}};
    marks.sections = {{{1.2, 4}, "A"}};
    return project;
}

} // namespace

class ExportsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    fs::path exported(const Project& project, const std::string& name, const ExportOptions& options = {}) {
        exportNotes(m_scratch / name, noteFormatNamed(name).value_or(NoteFormat::Midi), project, options);
        return m_scratch / name;
    }

private Q_SLOTS:
    void beatsLandOnTheGridAndSecondsStayTheSame() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            Markup markup;
            Beats& beats = markup.beats;
            beats = {{random.uniform(0.03, 20)},
                     parseMetre(random.pick(std::array{"4/4", "3/4", "6/8", "7/8", "2/2"})),
                     static_cast<int>(random.integer(-9, 9))};
            Notes notes;
            while (beats.times.size() < 300) {
                beats.times.push_back(beats.times.back() + random.uniform(0.3, 1.2));
                notes.push_back({beats.times.back() - 0.1, beats.times.back() + 0.1, 60});
            }
            RC_ASSERT(areAlike(pitchedNotes(parseMidi(encodeMidi(notes, markup))), notes));

            const midi::Clock clock(beats);
            const std::int64_t beat = std::llround(midi::ticksPerQuarter * beats.metre.quartersPerBeat());
            for (int index = 0; index < std::ssize(beats.times); ++index) {
                const std::int64_t bar = beat * beats.metre.beatsPerBar();
                const std::int64_t place = clock.tickAt(beats.times[index]) - clock.signatures().back().tick;
                RC_ASSERT((place % bar + bar) % bar == beats.placeInBar(index) * beat);
            }
        }));
    }

    void anySteadyTempoKeepsTheSeconds() {
        const Project project = waltz();
        for (const double tempo : {20.0, 87.3, 400.0})
            QVERIFY(areAlike(readNotes(exported(project, "a.mid", {.tempo = tempo})), project.notes()));
    }

    void peersFindTheBarsTheTracksAndValidJams() {
        if (!hasPeers("mido, jams"))
            QSKIP("needs Python's mido and jams");
        const Outcome peer = runPeer("read_midi_grid.py", {exported(waltz(), "a.mid")});
        const auto expected = nlohmann::json::parse(R"({
            "time_signature": [[0, 5, 8], [2.5, 3, 4]], "track_name": ["Violin", "Cello"], "marker": [[2.5, "A"]],
            "note_on": [[1, 1.5, 67], [1, 2.5, 72], [1, 4, 74], [1, 5.5, 76], [2, 2.5, 48]]})");
        QVERIFY2(nlohmann::json::parse(peer.output.toStdString()) == expected, qPrintable(peer.output));
        const Outcome jams = runPeer("read_note_file.py", {exported(waltz(), "a.jams")});
        QVERIFY2(jams.status == 0, qPrintable(jams.errors));
    }

    void quantisingFollowsTheBeats() {
        Project project = waltz();
        project.foundNotes = std::make_shared<Notes>(Notes{{1.25, 1.3, 60}, {2.2, 3.2, 62}});
        QVERIFY(areAlike(readNotes(exported(project, "a.csv", {.divisions = 2})),
                         {{1.2, 1.5, 60}, {2.15, 3.3, 62}}));
        QVERIFY(errorOf([&] { exported(projectOf({}), "a.csv", {.divisions = 2}); }).contains("needs beats"));
    }

    void aPassageKeepsItsTimesOrStartsAtZero() {
        QVERIFY(
            areAlike(readNotes(exported(waltz(), "a.mid", {Range{2, 5}})), {{2.15, 2.5, 74}, {3.3, 4, 76}}));
        for (const char* name : {"a.mid", "a.jams"})
            QVERIFY(areAlike(readNotes(exported(waltz(), name, {Range{2, 5}, true})),
                             {{0.15, 0.5, 74}, {1.3, 2, 76}}));
    }

    void keysFollowTheTuningAndTablesTheSound() {
        const double baroque = tuningOfConcertPitch(415);
        Project project = projectOf({{0, 1, 69 + baroque}, {0, 1, 73 + baroque}});
        QCOMPARE(keysOf(readFile(exported(project, "a.mid"), 9999)), (std::vector{68, 72}));
        project.corrections.marks.tuning = baroque;
        QCOMPARE(keysOf(readFile(exported(project, "a.mid"), 9999)), (std::vector{69, 73}));
        for (const char* name : {"a.mid", "a.csv", "a.jams", "a.sv.csv"})
            QVERIFY2(areAlike(readNotes(exported(project, name)), project.notes()), name);
        QVERIFY(areAlike(readNotes(exported(project, "a.mid", {.midi = {Bending::None}})),
                         {{0, 1, 69}, {0, 1, 73}}));
        QVERIFY(readFile(exported(project, "a.txt"), 9999).starts_with("0.000000\t1.000000\tA4\n\\\t403.18"));
    }

    void chordsKeepTheirBendsByMpe() {
        Notes chord;
        for (int voice = 0; voice < 14; ++voice)
            chord.push_back({0, 1, 50 + voice + (voice % 3 - 1) * 0.3, 80, 1, {0, 0, 0.1F * voice}});
        const Markup inTune{.tuning = 0};
        const std::string bytes = encodeMidi(chord, inTune, {Bending::Mpe});
        const Notes back = pitchedNotes(parseMidi(bytes));
        QVERIFY(std::ranges::equal(back, chord, [](const Note& a, const Note& b) {
            return std::abs(a.pitchAt(0.1) - b.pitchAt(0.1)) < 0.01 &&
                   std::abs(a.pitchAt(0.95) - b.pitchAt(0.95)) < 0.01;
        }));
        QVERIFY(bytes.find(std::string("\xB0\x64\x06\0\xB0\x06\x0F", 7)) !=
                std::string::npos); // the zone has 15 members

        std::map<int, std::pair<int, double>> wheels;
        for (const midi::Event& event : midi::parseSequence(bytes).events)
            if (event.message == midi::Wheel)
                wheels[event.channel] = {event.second << 7 | event.first, event.time};
        for (const auto& [channel, last] : wheels)
            QVERIFY(channel > 0 && last.first == midi::wheelCentre && last.second < 1.001);
        const std::string narrow = encodeMidi({{0, 1, 60.25}}, inTune, {Bending::Lone, 12});
        QVERIFY(narrow.find("\xB0\x06\x0C") != std::string::npos &&
                areAlike(pitchedNotes(parseMidi(narrow)), {{0, 1, 60.25}}));
    }

    void everythingGoesIntoANewFolderAndTextStaysText() {
        Project project = waltz();
        project.audio = m_scratch / "waltz.wav";
        writeAudio(project.audio, renderTones(project.notes(), 8000, 10), 8000);
        exportEverything(m_scratch / "all", project, {});
        for (const std::string ending : {".mid", ".notes.csv", ".jams", ".sv.csv", ".txt"})
            QVERIFY2(areAlike(readNotes(m_scratch / ("all/waltz" + ending)), project.notes()),
                     ending.c_str());
        QVERIFY(readFile(m_scratch / "all/waltz.notes.csv", 9999).find(",Violin,\"'=upbeat, soft\"\n") !=
                std::string::npos);
        QVERIFY(readFile(m_scratch / "all/waltz.beats.csv", 9999).find("\n1.200000,1,100.00\n") !=
                std::string::npos);
        QVERIFY(readFile(m_scratch / "all/waltz.measures.csv", 9999)
                    .find("\n2.150000,0.350000,D5,0.0,587.3295,,,Violin,\n") != std::string::npos);
        QCOMPARE(fs::file_size(m_scratch / "all/waltz.spectrogram.npy") / 4 / 298, 862U);
        QVERIFY(errorOf([&] {
                    exportEverything(m_scratch / "all", project, {});
                }).contains("choose a new folder"));
    }
};

QTEST_GUILESS_MAIN(ExportsTest)
#include "exports_test.moc"
