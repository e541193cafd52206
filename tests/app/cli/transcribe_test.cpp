#include "fixtures.h"

#include "audio/audio_writer.h"
#include "audio/mono_reader.h"
#include "formats/note_files.h"
#include "metrics/note_scores.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/locations.h"

#include <QStandardPaths>
#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 44100;
const Notes melody = {{0.2, 0.7, 60}, {0.8, 1.3, 64}, {1.4, 1.9, 67}};

double medianDelay(const Notes& reference, const Notes& estimate) {
    std::vector<double> delays;
    for (const auto& [inReference, inEstimate] : matchNotes(reference, estimate))
        delays.push_back(estimate[inEstimate].onset - reference[inReference].onset);
    std::ranges::sort(delays);
    return delays.at(delays.size() / 2);
}

} // namespace

/// The transcribe and models commands, for each note model that is at hand.
class TranscribeTest : public QObject {
    Q_OBJECT

    Scratch m_home;
    std::optional<Scratch> m_scratch;
    std::string m_model;

    fs::path at(const std::string& name) const { return *m_scratch / name; }

    Outcome transcribe(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"transcribe", "--model", m_model});
        return runCli(arguments);
    }

    Notes notesOf(const fs::path& audio) const {
        transcribe({audio, "-o", at("notes.csv"), "--force"});
        return readNotes(at("notes.csv"));
    }

    fs::path writeMelody(const std::string& name) const {
        writeAudio(at(name), renderTones(melody, rate, 2), rate);
        return at(name);
    }

    /// The demo piece with each channel as `gain * sample + offset`.
    fs::path writeTake(const std::string& name, const std::vector<float>& gains, float offset = 0) const {
        std::vector<float> samples;
        for (const float sample : readMono(resourceFolder() / "demo.ogg", rate))
            for (const float gain : gains)
                samples.push_back(gain * sample + offset);
        writeAudio(at(name), samples, rate, static_cast<int>(gains.size()));
        return at(name);
    }

    void compareWithCleanTake(const std::vector<fs::path>& takes) const {
        const Notes clean = notesOf(writeTake("clean.wav", {1}));
        QVERIFY(clean.size() > 50);
        for (const fs::path& take : takes) {
            const Notes notes = notesOf(take);
            const double f1 = scoreNotes(clean, notes).f1;
            QVERIFY2(f1 >= 0.9, qPrintable(QString("%1: F1 %2").arg(take.c_str()).arg(f1)));
            QVERIFY2(std::abs(medianDelay(clean, notes)) < 0.001, take.c_str());
        }
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("harmonic") << "harmonic";
        QTest::newRow("basic-pitch") << "basic-pitch";
    }

    void initTestCase() {
        m_home.useAsHome();
        if (!basicPitchOnnx().empty())
            QCOMPARE(runCli({"models", "import", basicPitchOnnx()}).output, "Imported basic-pitch\n");
    }

    void init() {
        QFETCH_GLOBAL(QString, model);
        m_model = model.toStdString();
        m_scratch.emplace();
        if (model == "basic-pitch" && basicPitchOnnx().empty())
            QSKIP("needs the published weights, named by PITCHLENS_BASIC_PITCH_ONNX");
    }

    void everyFormatHoldsTheNotes() {
        for (const char* name : {"out.mid", "out.csv", "OUT.JAMS"}) {
            QCOMPARE(transcribe({writeMelody("in.flac"), "-o", at(name)}).status, 0);
            QCOMPARE(scoreNotes(melody, readNotes(at(name)), {.offset = true}).recall, 1.0);
        }
        QVERIFY(readFile(at("out.csv"), 9999).starts_with("onset,offset,pitch,velocity,confidence\n"));
        QVERIFY(transcribe({at("in.flac"), "-o", at("out.doc")}).errors.contains(".mid, .csv or .jams"));
        QVERIFY(transcribe({at("in.flac"), "-o", at("new.mid"), "--format", "csv"})
                    .errors.contains("contradicts"));
    }

    void midiFollowsTheRecordingsTuning() {
        if (m_model == "basic-pitch") { // it does not resolve cents
            QVERIFY(transcribe({writeMelody("in.wav"), "-o", at("in.mid")}).errors.endsWith(" notes\n"));
            return;
        }
        for (const double tuning : {0.0, -0.4}) {
            Notes played = melody;
            for (Note& note : played)
                note.pitch += tuning;
            writeAudio(at("take.wav"), renderTones(played, rate, 2), rate);
            const QString line = transcribe({at("take.wav"), "-o", at("take.mid"), "--force"}).errors;
            QVERIFY2(std::abs(line.section(' ', -2, -2).toInt() - hzFromPitch(69 + tuning)) < 2.5,
                     qPrintable(line));
            const Notes notes = readNotes(at("take.mid"));
            const auto matches = matchNotes(played, notes);
            QCOMPARE(matches.size(), played.size());
            for (const auto& [inPlayed, inFile] : matches) {
                QCOMPARE_LT(std::abs(notes[inFile].pitch - played[inPlayed].pitch), 0.15);
                QVERIFY(tuning != 0 || notes[inFile].bend.empty());
            }
        }
    }

    void theSameTakeGivesTheSameNotes() {
        compareWithCleanTake({writeTake("quiet.wav", {0.01F}), writeTake("offset.wav", {0.7F}, 0.25F),
                              writeTake("one side.flac", {0, 1}), writeTake("opposed.wav", {1, -1}),
                              writeTake("Dvořák 소나타.wav", {1})});
    }

    void lossyCopiesGiveTheSameNotes() {
        const fs::path ffmpeg = QStandardPaths::findExecutable("ffmpeg").toStdString();
        if (ffmpeg.empty())
            QSKIP("needs the ffmpeg program to encode with");
        std::vector<fs::path> copies = {at("take.mp3")};
#ifdef PITCHLENS_FFMPEG
        copies.push_back(at("take.m4a"));
#endif
        for (const fs::path& copy : copies)
            QCOMPARE(runProgram(ffmpeg, {"-i", writeTake("take.wav", {1}), "-b:a", "128k", copy}).status, 0);
        compareWithCleanTake(copies);
    }

    void theLastNoteIsPlacedAsTheFirst() {
        const Notes played = {{0.3, 0.5, 69}, {59.8, 60, 69}};
        writeAudio(at("long.wav"), renderTones(played, 11025, 60), 11025);
        const Notes found = notesOf(at("long.wav"));
        QCOMPARE(scoreNotes(played, found).recall, 1.0);
        QVERIFY(std::abs(medianDelay({played[0]}, found) - medianDelay({played[1]}, found)) < 0.015);
    }

    void silenceAndTinyClipsGiveAnEmptyResult() {
        for (const std::vector<float>& samples :
             {std::vector<float>(3 * rate), {0.5F}, std::vector<float>(rate / 20)}) {
            writeAudio(at("in.wav"), samples, rate);
            const Outcome outcome = transcribe({at("in.wav"), "-o", at("out.mid"), "--force"});
            QCOMPARE(outcome.status, 0);
            QVERIFY(outcome.errors.contains("no notes were found"));
            QVERIFY(readNotes(at("out.mid")).empty());
        }
    }

    void badFilesAreNamedAndTheRestFinish() {
        writeFile(at("in/empty.wav"), "");
        writeFile(at("in/letter.mp3"), "Dear colleague, this is no recording.");
        writeMelody("in/good.wav");
        writeMelody("in/deeper/good.wav");
        const Outcome outcome = transcribe({at("in"), at("gone.wav"), "-o", at("out"), "--quiet"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.errors.count('\n'), 3);
        for (const char* name : {"empty.wav: ", "letter.mp3: ", "gone.wav: "})
            QVERIFY2(outcome.errors.contains(name), name);
        QVERIFY(fs::exists(at("out/good.mid")) && fs::exists(at("out/deeper/good.mid")));
        QCOMPARE(std::distance(fs::directory_iterator(at("out")), {}), 2);
    }

    void aTruncatedFileGivesWhatItHolds() {
        fs::resize_file(writeMelody("cut.wav"), 2 * rate * 3 / 4);
        const Outcome outcome = transcribe({at("cut.wav"), "-o", at("out.csv")});
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.errors.contains("warning: "));
        QCOMPARE(matchNotes(melody, readNotes(at("out.csv"))).size(), 1U);
    }

    void nothingIsReplacedUnasked() {
        writeFile(at("take.mid"), "corrected by hand");
        QVERIFY(transcribe({writeMelody("take.wav"), "-o", m_scratch->path()}).errors.contains("--force"));
        QCOMPARE(readFile(at("take.mid"), 99), "corrected by hand");
        QVERIFY(transcribe({at("take.wav"), writeMelody("take.flac"), "-o", at("out")})
                    .errors.contains("already the output"));
        QVERIFY(transcribe({at("take.wav"), "-o", at("take.wav"), "--format", "mid", "--force"})
                    .errors.contains("would replace the recording"));
    }

    void modelsAreImportedListedAndRemoved() {
        const QString listed = runCli({"models"}).output.split('\n').filter((m_model + " ").c_str()).at(0);
        const std::string file = listed.mid(listed.indexOf('/')).toStdString();
        QCOMPARE(runCli({"models", "import", file, "--name", "mine"}).status, 0);
        QVERIFY(runCli({"models", "import", file, "--name", "mine"}).errors.contains("--force"));
        QVERIFY(runCli({"models", "import", file, "--name", "../mine"}).errors.contains("cannot name"));
        QVERIFY(runCli({"models", "list"}).output.contains("mine"));

        m_model = "mine";
        QCOMPARE(scoreNotes(melody, notesOf(writeMelody("in.wav"))).recall, 1.0);
        QCOMPARE(runCli({"models", "remove", "mine"}).status, 0);
        QVERIFY(transcribe({at("in.wav"), "-o", at("out.mid")}).errors.contains("no model named 'mine'"));

        writeFile(at("other.onnx"), "");
        QVERIFY(
            runCli({"models", "import", at("other.onnx")}).errors.contains("other.onnx: not the nmp.onnx"));
    }
};

QTEST_GUILESS_MAIN(TranscribeTest)
#include "transcribe_test.moc"
