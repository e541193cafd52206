#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/note_files.h"
#include "metrics/note_scores.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>
#include <nlohmann/json.hpp>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

const Notes line{{0.3, 0.9, 57.2}, {1.2, 1.8, 64}, {2.1, 2.7, 75.6}};

const F0Point& pointAt(const F0Track& curve, double time) {
    return *std::ranges::lower_bound(curve, time, {}, &F0Point::time);
}

} // namespace

/// The f0 command, and what the other commands do with f0 models.
class F0CommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    F0Track curveOf(const std::vector<float>& samples, int rate) const {
        writeAudio(m_scratch / "take.wav", samples, rate);
        runCli({"f0", m_scratch / "take.wav", "-o", m_scratch / "take.csv", "--force"});
        return readF0Table(m_scratch / "take.csv");
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        QCOMPARE(runCli({"synth", "-o", m_scratch / "sung", "--clips", "12", "--seconds", "4", "--kind",
                         "voice", "--no-soundfonts"})
                     .status,
                 0);
        QCOMPARE(runCli({"synth", "-o", m_scratch / "backing", "--clips", "2", "--seconds", "4", "--kind",
                         "backing", "--no-soundfonts"})
                     .status,
                 0);
    }

    void theEndOfALongTakeIsAsWellPlacedAtAnyRate() {
        for (const int rate : {11025, 22050, 48000}) {
            const F0Track curve = curveOf(renderTones({{39, 39.6, 61.3}}, rate, 40), rate);
            QVERIFY(std::abs(std::ranges::find(curve, true, &F0Point::voiced)->time - 39) < 0.025);
            QVERIFY(std::abs(pitchFromHz(pointAt(curve, 39.3).frequency) - 61.3) < 0.06);
            QVERIFY(!pointAt(curve, 39.7).voiced);
        }
    }

    void confidenceDoesNotDependOnLevel() {
        std::vector<float> samples = renderTones(line, 16000, 3);
        for (Random random(1); float& sample : samples)
            sample += random.normal(0, 0.02);
        const F0Track loud = curveOf(samples, 16000);
        for (float& sample : samples)
            sample /= 100;
        const F0Track quiet = curveOf(samples, 16000);
        QCOMPARE(quiet.size(), loud.size());
        for (std::size_t index = 0; index < loud.size(); ++index)
            QVERIFY(std::abs(quiet[index].confidence - loud[index].confidence) < 0.1);
        QVERIFY(pointAt(quiet, 1.5).voiced && !pointAt(quiet, 1.05).voiced);
    }

    void aBatchGoesOnPastSilenceAndABadFile() {
        writeAudio(m_scratch / "batch/silence.wav", std::vector<float>(8000), 8000);
        writeAudio(m_scratch / "batch/sample.wav", std::vector{0.5F}, 8000);
        writeFile(m_scratch / "batch/text.wav", "no sound");
        const Outcome outcome = runCli({"f0", m_scratch / "batch", "-o", m_scratch / "curves"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.errors.count("no pitch was found"), 2);
        QVERIFY(outcome.errors.contains("text.wav: "));
        QCOMPARE(std::distance(fs::directory_iterator(m_scratch / "curves"), {}), 2);
        QCOMPARE(readF0Table(m_scratch / "curves/silence.f0.csv").size(), 125U);
    }

    void anF0ModelTranscribesOneLineButANoteModelGivesNoCurve() {
        const std::string take = m_scratch / "line.wav";
        writeAudio(take, renderTones(line, 16000, 3), 16000);
        runCli({"transcribe", take, "-o", m_scratch / "line.csv", "--model", "melody"});
        QCOMPARE(scoreNotes(line, readNotes(m_scratch / "line.csv"), {.offset = true}).f1, 1.0);
        QVERIFY(runCli({"f0", take, "-o", m_scratch / "x.csv", "--model", "harmonic"})
                    .errors.contains("not a pitch curve"));
        QVERIFY(runCli({"label", m_scratch / "sung", "-o", m_scratch / "x", "--model", "melody"})
                    .errors.contains("not notes"));
    }

    void eachRecipeLearnsAModelThatEvaluates_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("setting");
        QTest::newRow("melody") << "melody" << "accompanied=0.2";
        QTest::newRow("pesto") << "pesto" << "background=last_dataset";
    }

    void eachRecipeLearnsAModelThatEvaluates() {
        QFETCH(const QString, recipe);
        QFETCH(const QString, setting);
        const fs::path run = m_scratch / recipe.toStdString();
        const Outcome trained =
            runCli({"train", recipe.toStdString(), "--preset", "tiny", "--data", m_scratch / "sung",
                    m_scratch / "backing", "--split", "all", "--validate", m_scratch / "sung", "--run", run,
                    "--set", setting.toStdString(), "--threads", "1"});
        QVERIFY2(trained.status == 0, qPrintable(trained.errors));
        const Outcome scored =
            runCli({"evaluate", m_scratch / "sung", "--model", run / "best.safetensors", "--json"});
        const auto means =
            nlohmann::json::parse(scored.output.toStdString()).at("estimators").at(0).at("means");
        QCOMPARE_GT(means.at("raw_chroma_accuracy").at("mean").get<double>(), 0.4); // chance is 1/12
    }
};

QTEST_GUILESS_MAIN(F0CommandTest)
#include "f0_command_test.moc"
