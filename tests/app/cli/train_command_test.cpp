#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/label_tables.h"
#include "support/files.h"

#include <QProcess>
#include <QTest>

#include <csignal>

using namespace pitchlens;
using namespace pitchlens::test;
using nlohmann::json;
namespace fs = std::filesystem;

class TrainCommandTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Words tiny(const std::string& run, const Words& more = {}) const {
        Words words{"train",      "harmonic",
                    "--preset",   "tiny",
                    "--data",     m_scratch / "data",
                    "--split",    "all",
                    "--validate", m_scratch / "data",
                    "--run",      m_scratch / run,
                    "--threads",  "1",
                    "--device",   "cpu",
                    "--set",      "steps=4",
                    "--set",      "batch=2"};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    std::string contents(const std::string& file) const { return readFile(m_scratch / file, 1 << 26); }
    json status(const std::string& run) const { return json::parse(contents(run + "/status.json")); }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        const Notes notes{{.onset = 0.2, .offset = 1, .pitch = 60},
                          {.onset = 1.2, .offset = 2.5, .pitch = 67}};
        writeAudio(m_scratch / "data/tune.wav", renderTones(notes, 16000, 3), 16000);
        writeNoteTable(m_scratch / "data/tune.notes.csv", notes);
        writeFile(m_scratch / "data/broken.wav", "not audio");
        writeNoteTable(m_scratch / "data/broken.notes.csv", notes);
    }

    void trainsAModelThatTranscribes() {
        const Outcome trained = runCli(tiny("first"));
        QVERIFY2(trained.status == 0, qPrintable(trained.errors));
        QVERIFY(trained.errors.contains("broken.wav") && trained.errors.contains("finished after 4 steps"));
        const Outcome used = runCli({"transcribe", m_scratch / "data/tune.wav", "-o", m_scratch / "tune.mid",
                                     "--model", m_scratch / "first/best.safetensors"});
        QVERIFY2(used.status == 0, qPrintable(used.errors));

        QVERIFY(runCli(tiny("first")).errors.contains("--resume"));
        QCOMPARE(runCli(tiny("tuned", {"--init", m_scratch / "first/best.safetensors"})).status, 0);
        QVERIFY(contents("tuned/latest.safetensors") != contents("first/latest.safetensors"));
    }

    void resumesAfterCtrlCWithNoOptionsRepeated() {
        const Words options{"--seed",        "5",     "--channel",         "left",  "--no-pedal", "--set",
                            "steps=1000000", "--set", "schedule=constant", "--set", "log_every=1"};
        QStringList words;
        for (const std::string& word : tiny("broken", options))
            words << word.c_str();
        QProcess process;
        process.start(cliProgram().c_str(), words);
        const fs::path metrics = m_scratch / "broken/metrics.jsonl";
        QTRY_VERIFY_WITH_TIMEOUT(fs::exists(metrics) && fs::file_size(metrics) > 0, 60'000);
        kill(process.processId(), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QVERIFY(status("broken")["state"] == "stopped" && status("broken")["step"] >= 1);

        const std::string config = contents("broken/config.json");
        const Outcome piece =
            runCli({"train", "--run", m_scratch / "broken", "--resume", "--time-limit", "0.5"});
        QVERIFY2(piece.status == 0, qPrintable(piece.errors));
        QVERIFY(status("broken")["state"] == "out-of-time");
        QCOMPARE(contents("broken/config.json"), config);
        QVERIFY(runCli({"train", "--run", m_scratch / "broken", "--resume", "--seed", "6"})
                    .errors.contains("--seed '5', not '6'"));
    }

    void resumeStartsARunAndLengthensIt() {
        QCOMPARE(runCli(tiny("job", {"--resume"})).status, 0);
        QCOMPARE(runCli(tiny("job", {"--resume", "--set", "steps=6"})).status, 0);
        QVERIFY(status("job")["state"] == "finished" && status("job")["step"] == 6);
    }

    void listsSettingsOfEachPreset() {
        for (const char* preset : {"tiny", "small", "full"}) {
            const Outcome listed =
                runCli({"train", "harmonic", "--preset", preset, "--set", "rate=0.125", "--settings"});
            QVERIFY2(listed.output.contains("rate=0.125"), qPrintable(listed.errors));
        }
    }

    void checksADevice() {
        const Outcome checked = runCli(tiny("unused", {"--check-device"}));
        QVERIFY2(checked.status == 0 && checked.output.contains("a step takes"), qPrintable(checked.errors));
        QVERIFY(!fs::exists(m_scratch / "unused"));
    }

    void refusesMistakesBeforeWriting() {
        const std::string run = m_scratch / "never";
        const std::vector<std::pair<Words, QString>> mistakes{
            {{"train", "harmonica", "--run", run}, "choose one of harmonic"},
            {{"train", "harmonic", "--preset", "huge"}, "no preset 'huge'"},
            {{"train", "harmonic", "--run", run}, "--data"},
            {{"train", "--run", run, "--resume"}, "holds no run"},
            {{"train", "harmonic", "--run", run, "--data", m_scratch / "absent"}, "absent"},
            {tiny("never", {"--set", "rate=fast"}), "a number from"},
            {tiny("never", {"--init", m_scratch / "data/tune.wav"}), "tune.wav"}};
        for (const auto& [words, message] : mistakes) {
            const Outcome refused = runCli(words);
            QVERIFY2(refused.status > 0 && refused.errors.contains(message), qPrintable(refused.errors));
            QVERIFY(!fs::exists(run));
        }
    }
};

QTEST_GUILESS_MAIN(TrainCommandTest)
#include "train_command_test.moc"
