#include "fixtures.h"

#include "formats/jams.h"
#include "formats/midi_events.h"
#include "formats/note_files.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>

#include <rapidcheck.h>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

bool areAlike(const Notes& found, const Notes& expected, double tolerance = 3e-4) {
    return std::ranges::equal(found, expected, [tolerance](const Note& a, const Note& b) {
        return std::max({std::abs(a.onset - b.onset), std::abs(a.offset - b.offset),
                         std::abs(a.pitch - b.pitch)}) < tolerance;
    });
}

/// Tracks are given in hexadecimal. By default a tick lasts 10 ms.
std::string midiFile(const QByteArrayList& tracks, const QByteArray& division = "0032") {
    const auto hex = [](qsizetype value, int digits) {
        return QByteArray::number(value, 16).rightJustified(digits, '0');
    };
    QByteArray text = "4d546864 00000006 0001" + hex(tracks.size(), 4) + division;
    for (const QByteArray& track : tracks)
        text += "4d54726b" + hex(QByteArray::fromHex(track).size(), 8) + track;
    return QByteArray::fromHex(text).toStdString();
}

Notes played(const std::string& bytes, Pedal pedal = Pedal::Applied) {
    return pitchedNotes(parseMidi(bytes, pedal));
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

    std::filesystem::path saved(const QString& text) {
        writeFile(m_scratch / "labels.csv", text.toStdString());
        return m_scratch / "labels.csv";
    }

    Scratch m_scratch;

private Q_SLOTS:
    void midiFollowsTempoAndSmpteTime() {
        const QByteArray notes = "00 903c40 64 3c00 00 993040 10 3000"; // with running status, and a drum
        QVERIFY(areAlike(played(midiFile({"32 ff5103 0f4240", notes})), {{0, 1.5, 60}}));
        QVERIFY(areAlike(played(midiFile({"32 ff5103 0f4240", notes}, "e728")), {{0, 0.1, 60}}));
    }

    void pedalHoldsNotesUntilItRisesOrTheKeyReturns() {
        const auto file =
            midiFile({"00 903c40 00 903e40 05 b0407f 05 803c00 00 803e00 0a 903c40 0a 803c00 0a b04000"});
        QVERIFY(areAlike(played(file), {{0, 0.2, 60}, {0, 0.4, 62}, {0.2, 0.4, 60}}));
        QVERIFY(areAlike(played(file, Pedal::Ignored), {{0, 0.1, 60}, {0, 0.1, 62}, {0.2, 0.3, 60}}));
    }

    void lateReleaseKeepsTheNextNote() {
        QVERIFY(areAlike(played(midiFile({"00 903c40 0a 903c40 00 803c00 0a 803c00"})),
                         {{0, 0.1, 60}, {0.1, 0.2, 60}}));
    }

    void cutMidiIsRefused() {
        const std::string whole = encodeMidi({{0, 1, 60.3}});
        for (std::size_t size = 0; size < whole.size(); ++size)
            QVERIFY(!errorOf([&] { parseMidi(whole.substr(0, size)); }).isEmpty());
    }

    void onlyLoneNotesBend() {
        const Notes back = played(encodeMidi({{0, 0.5, 60.3}, {1, 2, 62}, {2, 2.6, 64.3}, {2.5, 3, 66.8}}));
        QVERIFY(areAlike(back, {{0, 0.5, 60.3}, {1, 2, 62}, {2, 2.6, 64}, {2.5, 3, 67}}));
        const Note slide = played(encodeMidi({{.offset = 1, .pitch = 60, .bend = {0, 0, 5}}})).front();
        QVERIFY(std::abs(slide.pitchAt(0.2) - 60) < 0.01 && std::abs(slide.pitchAt(0.9) - 65) < 0.01);
        Note jittery{.offset = 0.5, .pitch = 60.03, .bend = std::vector(25, 0.04F)};
        jittery.bend.back() = -0.3F;
        const auto inTune = midi::parseSequence(encodeMidi({jittery})).events;
        QCOMPARE(std::ranges::count(inTune, midi::Wheel, &midi::Event::message), 0);
    }

    void aDetunedRecordingKeepsItsKeysAndItsSound() {
        // 45 cents flat, give or take 7: a chord with a doubled key, then lone notes.
        const Notes flat{{0, 1, 59.48}, {0, 1, 63.62}, {0, 1, 66.55}, {0.5, 1, 66.55},
                         {1, 2, 59.57}, {2, 3, 61.55}, {3, 4, 63.8}};
        const std::string bytes = encodeMidi(flat);
        std::vector<int> keys;
        int wheelMoves = 0;
        for (const midi::Event& event : midi::parseSequence(bytes).events) {
            if (event.message == midi::NoteOn)
                keys.push_back(event.first);
            wheelMoves += event.message == midi::Wheel;
        }
        QCOMPARE(keys, (std::vector{60, 64, 67, 67, 60, 62, 64}));
        QCOMPARE(wheelMoves, 6); // to the tuning and back on two channels, and for the last note
        QVERIFY(areAlike(played(bytes), {{0, 1, 59.55},
                                         {0, 1, 63.55},
                                         {0, 1, 66.55},
                                         {0.5, 1, 66.55},
                                         {1, 2, 59.55},
                                         {2, 3, 61.55},
                                         {3, 4, 63.8}}));
    }

    void notesSurviveEveryFormat() {
        QVERIFY(rc::check([this](std::uint64_t seed) {
            Random random(seed);
            Notes notes(random.integer(0, 30));
            double onset = random.uniform(0, 3600);
            for (Note& note : notes) { // few keys, so that some overlap themselves
                onset += random.uniform(0.05, 0.5);
                note = {onset, onset + random.uniform(0.01, 0.7),
                        static_cast<double>(random.integer(60, 62))};
            }
            const NoteFormat format =
                random.pick(std::array{NoteFormat::Midi, NoteFormat::Csv, NoteFormat::Jams});
            const auto path = m_scratch / ("é 한" + std::string(fileEnding(format)));
            writeNotes(path, format, notes, 4000);
            RC_ASSERT(areAlike(readNotes(path), notes));
        }));
    }

    void peersReadWhatWeWrite() {
        if (!hasPeers("mido, jams"))
            QSKIP("needs Python's mido and jams");
        const Notes notes{{0.1234, 0.5, 60.25}, {0.5, 2, 62}, {1, 1.5, 62}, {3599.9876, 3600.5, 47.6}};
        for (const auto& [format, content] :
             {std::pair(NoteFormat::Midi, notes), {NoteFormat::Midi, {}}, {NoteFormat::Jams, notes}}) {
            const auto path = m_scratch / ("peer" + std::string(fileEnding(format)));
            writeNotes(path, format, content, 3601);
            const Outcome peer = runPeer("read_note_file.py", {path});
            QVERIFY2(peer.status == 0, qPrintable(peer.errors));
            QVERIFY(areAlike(readNoteTable(saved(peer.output)), content));
        }
    }

    void tablesKeepBendsAndVoicing() {
        const Notes notes{{0.5, 1, 60.25, 90, 0.5F, {-0.25F, 0, 1.5F}}, {1, 2, 40}};
        writeNoteTable(m_scratch / "a.csv", notes, Bends::Included);
        QVERIFY(readNoteTable(m_scratch / "a.csv") == notes);
        const F0Track curve{{0, 0, 0, false}, {0.01, 220.5, 0.25F, false}, {0.02, 221, 1, true}};
        writeF0Table(m_scratch / "a.csv", curve);
        QVERIFY(readF0Table(m_scratch / "a.csv") == curve);
    }

    void tablesAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("columns");
        QTest::newRow("spreadsheet")
            << "\uFEFFTake 2;;\r\n;;\r\nPitch;Onset (s);End;Note\r\n69;0,5;1,25;soft\r\n57;2;3\r\n"
            << "";
        QTest::newRow("quoted commas") << "onset,duration,hz\r\"0,5\",\"0,75\",440\r2,1,220" << "";
        QTest::newRow("Audacity") << "0.5\t1.25\tA4\n\\\t100.0\t900.0\n2.0\t3.0\tA3\n" << "";
        QTest::newRow("Tony") << "0.5,440,0.75,0.8,\n2,220,1,0.8,la\n" << "onset,hz,duration,level";
        QTest::newRow("double tabs") << "0.5\t\t440\t\t0.75\n2\t\t220\t\t1\n" << "onset,hz,duration";
        QTest::newRow("MIREX") << "# notes, by onset\n2  3  220\n0.5 1.25 440\n" << "onset,offset,hz";
        QTest::newRow("header holds") << "onset,offset,pitch\n0.5,1.25,69\n2,3,57\n" << "onset,hz,duration";
    }

    void tablesAsPeopleSaveThem() {
        QFETCH(QString, text);
        QFETCH(QString, columns);
        const Columns given = columns.isEmpty() ? Columns() : parseColumns(columns.toStdString());
        QVERIFY(areAlike(readNoteTable(saved(text), given), {{0.5, 1.25, 69}, {2, 3, 57}}));
    }

    void doubtfulTablesAreRefused_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("three numbers") << "0.5,60,70\n" << "--columns";
        QTest::newRow("Hz or MIDI") << "0.01,60\n0.02,61\n" << "--columns";
        QTest::newRow("Hz as MIDI") << "onset,offset,pitch\n0,1,440\n"
                                    << "line 2: the pitch \"440\" is too high";
        QTest::newRow("bad cell") << "onset,offset,pitch\n\n#N/A,1,60\n" << "line 3: the onset \"#N/A\"";
        QTest::newRow("backwards") << "onset,offset,pitch\n2,1,60\n" << "before it starts";
        QTest::newRow("thousands") << "onset;offset;pitch\n0,5;1.201;60\n" << "ambiguous";
        QTest::newRow("bare commas") << "onset,offset,pitch\n0,5,1,5,60\n" << "decimal commas";
        QTest::newRow("open quote") << "onset,offset,pitch,text\n0,1,60,\"a\n1,2,60,b\n" << "never closed";
        QTest::newRow("empty") << "" << "empty";
    }

    void doubtfulTablesAreRefused() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QString message = errorOf([&] { readLabelTable(saved(text)); });
        QVERIFY2(message.contains("labels.csv") && message.contains(cause), qPrintable(message));
    }

    void gapsInACurveAreUnvoiced() {
        QString voicing;
        for (const F0Point& point : readF0Table(saved("0.5,220\n0.75,220\n1,220\n1.75,220\n")))
            voicing += point.voiced ? '1' : '0';
        QCOMPARE(voicing, "00111001");
    }

    void jamsCurvesAreRead() {
        const auto path = saved(R"({"annotations": [{"namespace": "pitch_contour", "data": {"time": [0, 1],
            "duration": [0, 0], "value": [{"frequency": 220, "voiced": false}, {"frequency": 110}]}}]})");
        QVERIFY(holdsOnlyF0(path));
        QVERIFY(readJamsF0(path) == F0Track({{0, 220, 1, false}, {1, 110, 1, true}}));
        QVERIFY(errorOf([&] { readJamsNotes(path); }).contains("no note_midi"));
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
