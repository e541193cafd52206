#include "fixtures.h"

#include "support/files.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

class EmbedCommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Outcome train(const std::string& recipe, const std::string& run,
                  const std::vector<std::string>& more = {}) const {
        std::vector<std::string> arguments = {"train",      recipe,
                                              "--preset",   "tiny",
                                              "--data",     m_scratch / "clips",
                                              "--split",    "all",
                                              "--validate", m_scratch / "clips",
                                              "--run",      m_scratch / run,
                                              "--threads",  "1"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runCli(arguments);
    }

    std::string text(const std::string& name) const { return readFile(m_scratch / name, 1 << 26); }
    std::filesystem::path codec() const { return m_scratch / "codec/latest.safetensors"; }
    std::filesystem::path take() const { return m_scratch / "clips/riff-000000.flac"; }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        QCOMPARE(runCli({"synth", "-o", m_scratch / "clips", "--clips", "3", "--seconds", "3", "--kind",
                         "riff", "--no-soundfonts"})
                     .status,
                 0);
        QCOMPARE(train("padac", "codec").status, 0);
    }

    void aCodecLogsEveryLossAndItsReconstructions() {
        const QString metrics = text("codec/metrics.jsonl").c_str();
        for (const char* name : {"mel_loss", "adversarial_loss", "feature_loss", "codebook_loss",
                                 "commitment_loss", "pitch_loss", "discriminator_loss", "codebook_use"})
            QVERIFY2(metrics.contains(name), name);
        QCOMPARE(
            std::ranges::distance(std::filesystem::recursive_directory_iterator(m_scratch / "codec/media")),
            1 + 8);
        QVERIFY(runCli({"transcribe", take(), "-o", m_scratch / "no.mid", "--model", codec()})
                    .errors.contains("'probe'"));
    }

    void aResumedCodecEqualsAnUnbrokenOne() {
        QCOMPARE(train("padac", "halves", {"--set", "steps=3"}).status, 0);
        QCOMPARE(runCli({"train", "--run", m_scratch / "halves", "--resume", "--set", "steps=6"}).status, 0);
        QVERIFY(text("halves/latest.safetensors") == text("codec/latest.safetensors"));
    }

    void aProbeKeepsItsEncoderAndTranscribes() {
        const Outcome trained = train("probe", "probe", {"--init", codec()});
        QVERIFY2(trained.status == 0 && !trained.errors.contains("random"), qPrintable(trained.errors));
        const auto probe = m_scratch / "probe/latest.safetensors";
        QCOMPARE(runCli({"embed", take(), "-o", m_scratch / "codec.npy", "--model", codec()}).status, 0);
        QCOMPARE(runCli({"embed", take(), "-o", m_scratch / "probe.npy", "--model", probe}).status, 0);
        QVERIFY(text("codec.npy") == text("probe.npy"));
        QCOMPARE(runCli({"transcribe", take(), "-o", m_scratch / "take.mid", "--model", probe}).status, 0);
        QVERIFY(train("probe", "control", {"--set", "steps=1"}).errors.contains("weights are random"));
    }

    void everyLayerOfEveryShippedModelIsMapped() {
        for (const auto& [model, layer] :
             std::vector<std::pair<std::string, std::string>>{{"cqt", "decibels"},
                                                              {"harmonic", "hidden"},
                                                              {"harmonic", "activations"},
                                                              {"melody", "hidden"},
                                                              {codec(), "quantised"}}) {
            const Outcome outcome =
                runCli({"embed", m_scratch / "clips", "-o", m_scratch / "map.csv", "--force", "--frames",
                        "200", "--model", model, "--layer", layer});
            QVERIFY2(outcome.output.startsWith("200 frames, pitch purity"), qPrintable(outcome.errors));
            QCOMPARE(std::ranges::count(text("map.csv"), '\n'), 201);
        }
        QVERIFY(runCli({"embed", take(), "-o", m_scratch / "map.csv", "--model", "cqt"})
                    .errors.contains("--force"));
        QVERIFY(runCli({"embed", take(), "-o", m_scratch / "one.csv", "--model", "cqt"})
                    .output.contains("model-labelled"));
        QVERIFY(runCli({"embed", take(), "-o", m_scratch / "x.csv", "--model", "melody", "--layer", "latent"})
                    .errors.contains("choose hidden"));
    }

    void numpyReadsTheRowsAndTheirTimes() {
        if (!hasPeers("numpy"))
            QSKIP("needs numpy");
        QCOMPARE(runCli({"embed", take(), "-o", m_scratch / "cqt.npy", "--model", "cqt"}).status, 0);
        QCOMPARE(runPeer("read_npy.py", {m_scratch / "cqt.times.npy"}).output, "float64 (259,) 2.995\n");
        QVERIFY(runPeer("read_npy.py", {m_scratch / "cqt.npy"}).output.startsWith("float32 (259, 297) -"));
    }
};

QTEST_GUILESS_MAIN(EmbedCommandTest)
#include "embed_command_test.moc"
