#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/label_tables.h"
#include "support/files.h"

#include <QProcess>
#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

const std::string scoring = R"(version: 1
grid:
  guess: [perfect, half]
seeds: [1, 2]
steps:
  test:
    evaluate: {dataset: 'data; $(exit)', estimates: $guess}
)";

json printedJson(const Outcome& outcome) {
    return json::parse(outcome.output.toStdString());
}

qsizetype stepsRun(const Outcome& outcome) {
    return outcome.errors.count(QRegularExpression("step \\d+ of \\d+:"));
}

} // namespace

class ExperimentCommandTest : public QObject {
    Q_OBJECT

    /// The arguments that run this text, with a folder of results for each test.
    Words experiment(const std::string& text, Words more = {}) const {
        writeFile(m_scratch / "trial.yaml", text);
        more.insert(more.begin(),
                    {"experiment", m_scratch / "trial.yaml", "-o", results(), "--device", "cpu"});
        return more;
    }

    fs::path results() const { return m_scratch / QTest::currentTestFunction(); }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        const Notes notes = {{0.2, 1, 60}, {1.2, 2.5, 67}};
        writeAudio(m_scratch / "data; $(exit)/tune.wav", renderTones(notes, 16000, 3), 16000);
        writeNoteTable(m_scratch / "data; $(exit)/tune.notes.csv", notes);
        writeNoteTable(m_scratch / "perfect/tune.notes.csv", notes);
        writeNoteTable(m_scratch / "half/tune.notes.csv", {notes[0]});
        writeFile(m_scratch / "damaged/tune.mid", "MThd");
    }

    void evaluateRecordsHowItScored() {
        const Outcome outcome =
            runCli({"evaluate", "--estimates", m_scratch / "half", m_scratch / "data; $(exit)", "--estimates",
                    m_scratch / "damaged", "--seed", "7", "--no-pedal", "--json"});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.errors.contains("tune.mid"));
        const json report = printedJson(outcome);
        QVERIFY(report["version"] == 1 && report["bootstrap"]["seed"] == 7);
        QVERIFY(report["dataset"]["split"] == "all" && report["dataset"]["pedal"] == false);
        QVERIFY(report["definitions"].contains("note_f1"));
        QCOMPARE(report["estimators"][1]["minus_first"]["note_recall"]["mean"].get<double>(), -0.5);
    }

    void onlyWhatIsNewRuns() {
        QCOMPARE(runCli(experiment(scoring, {"--dry-run"})).errors.count("to do"), 2);
        QVERIFY(!fs::exists(results()));

        const Outcome first = runCli(experiment(scoring));
        QVERIFY2(first.status == 0, qPrintable(first.errors));
        QCOMPARE(stepsRun(first), 2); // the seed changes nothing
        QVERIFY2(first.output.contains(QRegularExpression("half +test +1/1 +66.7")),
                 qPrintable(first.output));

        const Outcome second = runCli(experiment(scoring));
        QCOMPARE(stepsRun(second), 0);
        QCOMPARE(second.output, first.output);

        const QString wider = QString::fromStdString(scoring).replace("half]", "half, damaged]");
        const Outcome third = runCli(experiment(wider.toStdString()));
        QCOMPARE(stepsRun(third), 1);
        QVERIFY(third.status == 0 && third.output.contains("1 bad file"));

        const QString changed = QString::fromStdString(scoring).replace("$guess", "$guess, no-pedal: true");
        QCOMPARE(stepsRun(runCli(experiment(changed.toStdString()))), 2);
    }

    void aFailedStepStopsOnlyWhatNeedsIt() {
        const std::string text = scoring + "  guesses: {label: {audio: nowhere}}\n"
                                           "  other: {evaluate: {dataset: $guesses, estimates: $guess}}\n";
        const Outcome outcome = runCli(experiment(text, {"--json"}));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(stepsRun(outcome), 3);
        QVERIFY(outcome.errors.contains("nowhere") && outcome.errors.contains("3 steps could not be done"));
        const json rows = printedJson(outcome)["rows"];
        QVERIFY(rows[2]["seeds_done"] == 1 && rows[3]["seeds_done"] == 0);
    }

    void mistakesShowBeforeAnythingRuns_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QString valid = QString::fromStdString(scoring);
        const auto edited = [&](const char* from, const char* to) {
            return QString(valid).replace(from, to);
        };
        QTest::newRow("empty") << "" << "version: 1";
        QTest::newRow("newer") << edited("version: 1", "version: 2") << "newer";
        QTest::newRow("section") << edited("seeds", "seed") << "line 4: 'seed' is none of";
        QTest::newRow("syntax") << edited("half]", "half") << "line ";
        QTest::newRow("option") << edited("$guess", "$guess, spilt: test") << "no option 'spilt'";
        QTest::newRow("reserved") << edited("$guess", "$guess, force: true") << "cannot be set";
        QTest::newRow("name") << edited("$guess", "$gues") << "$gues names no";
        QTest::newRow("circle") << edited("perfect", "$guess") << "$guess names no";
        QTest::newRow("path as name") << edited("test:", "../test:") << "letters, digits";
        QTest::newRow("twice") << valid + "  test: {synth: {clips: 1}}" << "given twice";
        QTest::newRow("two models") << edited("$guess", "[a, b]") << "needs one model";
        QTest::newRow("score") << valid + "scores: [f1]" << "no score 'f1'";
        QTest::newRow("input") << valid + "inputs: {real: a piano set}" << "--input real=PATH: a piano set";
        QTest::newRow("endless alias") << edited("$guess", "&a [*a]") << "too deeply nested";
        QTest::newRow("huge grid") << edited(
                                          "grid:",
                                          "grid:\n  a: &n [0,1,2,3,4,5,6,7,8,9]\n  b: *n\n  c: *n\n  d: *n")
                                   << "more than 10000 steps";
    }

    void mistakesShowBeforeAnythingRuns() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const Outcome outcome = runCli(experiment(text.toStdString()));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains("trial.yaml") && outcome.errors.contains(message),
                 qPrintable(outcome.errors));
        QVERIFY(!fs::exists(results()));
    }

    void theShippedExampleRunsAtASmallerSize() {
        QString text = readFile(sourceFolder() / "resources/experiments/noisy-labels.yaml", 1 << 20).c_str();
        text.replace(QRegularExpression("clips: \\d+, seconds: 6"), "clips: 10, seconds: 2");
        text.replace("preset: tiny", "preset: tiny, set: {steps: 2, batch: 2}");
        const Outcome outcome = runCli(experiment(text.toStdString(), {"--json"}));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE(stepsRun(outcome), 6 + 4 * 2); // the data, the teacher and its labels are made once
        const json table = printedJson(outcome);
        QCOMPARE(table["rows"].size(), 2);
        QVERIFY(table["rows"][1]["grid"]["labels"] == "model-labelled");
        QCOMPARE(table["rows"][1]["scores"]["frame_f1"]["values"].size(), 2);
    }

    void interruptedTrainingResumes() {
        const Words words = experiment(R"(version: 1
inputs: {tunes: recordings}
steps:
  model:
    train: {recipe: harmonic, preset: tiny, data: $tunes, validate: $tunes, split: all,
            set: {steps: 1000000, batch: 1, log_every: 1}}
)",
                                       {"--input", "tunes=" + (m_scratch / "data; $(exit)").string()});
        const auto runFile = [&](const char* name) {
            std::error_code notYet;
            for (const auto& step : fs::directory_iterator(results(), notYet))
                if (fs::exists(step.path() / "run" / name, notYet))
                    return readFile(step.path() / "run" / name, 1 << 26);
            return std::string();
        };
        QStringList arguments;
        for (const std::string& word : words)
            arguments << word.c_str();

        for (int round = 0; round < 2; ++round) {
            const std::size_t logged = runFile("metrics.jsonl").size();
            QProcess process;
            process.start(cliProgram().c_str(), arguments);
            QTRY_VERIFY_WITH_TIMEOUT(runFile("metrics.jsonl").size() > logged, 60'000);
            QVERIFY(runCli(words).errors.contains("another process"));
            process.terminate();
            QVERIFY(process.waitForFinished(60'000));
            QCOMPARE(process.exitCode(), 130);
            QCOMPARE(QString(process.readAllStandardError()).contains("from step 0:"), round == 0);
        }
    }
};

QTEST_GUILESS_MAIN(ExperimentCommandTest)
#include "experiment_command_test.moc"
