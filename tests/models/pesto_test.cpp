#include "fixtures.h"

#include "audio/audio_writer.h"
#include "inference/chunk_source.h"
#include "inference/pitch_tracking.h"
#include "model_library.h"
#include "music/pitch.h"
#include "pesto/decoding.h"
#include "pesto/losses.h"
#include "pesto/views.h"
#include "support/files.h"
#include "torch_checkpoint.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::pesto;
using namespace pitchlens::test;

namespace {

Settings settingsWith(const nlohmann::json& values) {
    return storedSettings(networkSettings(), values);
}

std::vector<float> fiveHarmonics(double hz, int rate = ownRate) {
    std::vector<float> samples(2 * rate);
    for (std::size_t index = 0; index < samples.size(); ++index)
        for (int harmonic = 1; harmonic <= 5; ++harmonic)
            samples[index] += 0.2 / harmonic * std::sin(2 * std::numbers::pi * harmonic * hz * index / rate);
    return samples;
}

torch::Tensor certainOf(std::initializer_list<std::int64_t> classes) {
    return torch::one_hot(torch::tensor(std::vector(classes)), classCount).to(torch::kFloat);
}

} // namespace

class PestoTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { m_scratch.useAsHome(); }

    void parametersAreAsManyAsThePapersShapesGive() {
        const auto countOf = [](const nlohmann::json& values) {
            std::int64_t count = 0;
            for (const torch::Tensor& parameter : Network(settingsWith(values)).parameters())
                count += parameter.numel();
            return count;
        };
        for (const auto& [attention, count] :
             {std::pair{"none", 28886}, {"se", 29352}, {"cbam", 31480}, {"ca", 31636}, {"se+ca", 31163}})
            QCOMPARE(countOf({{"attention", attention}}), count);
        QCOMPARE(countOf({{"front_end", "vqt"}, {"kernel", 39}, {"residual_layers", 2}}), 130461);
    }

    void theFrontEndGivesTheAuthorsDecibels() {
        writeAudio(m_scratch / "tone.wav", fiveHarmonics(220), ownRate);
        for (const auto& [name, peak] : {std::pair{"vqt", 11.520}, {"cqt", 15.730}}) {
            const FrontEnd frontEnd(Transform::named(name), {ownRate, 160});
            MonoReader audio(m_scratch / "tone.wav", ownRate);
            const Chunk chunk = *ChunkSource(audio, {ownRate, 160}, frontEnd.chunking(101)).next();
            const torch::Tensor decibels = decibelsOf(frontEnd(chunk.samples, chunk.frameCount))[100];
            QCOMPARE(decibels.argmax().item<int>(), 109);
            QVERIFY(std::abs(decibels.max().item<double>() - peak) < 0.005);
        }
    }

    /// The flat ground of the input gives logits of its own that stay in place, so they are taken away.
    void theOutputShiftsWithTheInput() {
        const torch::NoGradGuard noGradients;
        const auto mismatchOf = [](const nlohmann::json& values) {
            torch::manual_seed(0);
            Network network(settingsWith(values));
            network.eval();
            network.lastWeights().mul_(20); // lifts what passes six gates above the rounding
            const torch::Tensor frame = torch::pad(torch::randn({1, 64}), {100, 100});
            const auto effectAt = [&](int shift) { // of moving the sound a bin further
                const auto logits = [&](int by) { return network.forward(frame.roll(by, 1)).log()[0]; };
                const torch::Tensor effect = (logits(shift + 1) - logits(shift)).narrow(0, 50 + shift, 250);
                return effect - effect.mean();
            };
            return ((effectAt(0) - effectAt(11)).norm() / effectAt(0).norm()).item<double>();
        };
        for (const char* attention : {"none", "se", "cbam", "ca", "se+ca"})
            QVERIFY2(mismatchOf({{"attention", attention}}) < 0.05, attention);
        QVERIFY(mismatchOf({{"toeplitz", false}}) > 1);
    }

    void freezingChangesNoOutput() {
        const torch::NoGradGuard noGradients;
        Network network(settingsWith({{"front_end", "vqt"}, {"kernel", 39}}));
        network.eval();
        const torch::Tensor input = torch::randn({5, 219});
        const torch::Tensor before = network.forward(input);
        network.freeze();
        QVERIFY(network.forward(input).allclose(before, 1e-5, 0));
    }

    void dropoutDropsItsShareAndKeepsTheMean() {
        const torch::NoGradGuard noGradients;
        Layer layer({.inputs = 1, .outputs = 8, .dropout = 0.2});
        const torch::Tensor input = torch::rand({50, 1, 1, 201});
        const torch::Tensor dropped = layer.forward(input);
        layer.eval();
        const torch::Tensor gains = dropped / layer.forward(input);
        QVERIFY(std::abs((gains == 0).to(torch::kFloat).mean().item<double>() - 0.2) < 0.01);
        QVERIFY(std::abs(gains.mean().item<double>() - 1) < 0.01);
    }

    void lossesVanishOnlyForTheRightShift() {
        const torch::Tensor unshifted = certainOf({100, 200});
        const torch::Tensor shifts = torch::tensor({16L, -5L});
        const torch::Tensor right = certainOf({116, 195});
        QVERIFY(equivarianceLoss(unshifted, right, shifts).item<double>() < 1e-10);
        QCOMPARE(shiftedCrossEntropy(unshifted, right, shifts, CrossEntropy::Paper).item<float>(), 0.0F);
        QCOMPARE(shiftedCrossEntropy(unshifted, unshifted, shifts, CrossEntropy::Paper).item<float>(),
                 -std::log(1e-8F));
        QCOMPARE(invarianceLoss(right, right, CrossEntropy::Code).item<float>(),
                 std::log(383 + std::numbers::e_v<float>) - 1);

        // An octave too high: the ratios are off by 1 and by 1/2, both beyond Huber's bend.
        const double bend = std::exp2(1.0 / 6) - 1;
        const double loss = equivarianceLoss(unshifted, certainOf({136, 236}), shifts * 0).item<double>();
        QVERIFY(std::abs(loss - bend * (0.75 - bend / 2)) < 1e-6);
    }

    void viewsAreCropsAndOnlyTheAugmentedOnesHearTheBackground() {
        std::vector<std::complex<float>> frame(296, 1e-3F);
        std::vector<std::complex<float>> background(296);
        frame[150] = 10;
        background[60] = 1;
        for (Random random(0); const int attempt : {1, 2, 3, 4}) {
            Example example = viewsOf(frame, background, 0, random);
            const torch::Tensor& views = example["views"];
            const int shift = example["shift"].item<int>();
            QCOMPARE(views[0][150 - margin].item<float>(), 20.0F);
            QVERIFY2(views[2].argmax().item<int>() == 150 - margin + shift,
                     qPrintable(QString::number(attempt)));
            QCOMPARE(views[0][60 - margin].item<float>(), -60.0F);
            QVERIFY(views[1][60 - margin].item<float>() > -50);
        }
    }

    void aPickleIsReadAsDataAndNeverRun() {
        using namespace std::string_literals;
        const std::string bytes = "\x80\x02}X\x01\0\0\0acos\nsystem\nJ\xfe\xff\xff\xff\x85Rs."s;
        const Pickle pickle(bytes);
        const Pickle::Value& call = *pickle.root().find("a");
        QVERIFY(call.kind == Pickle::Value::Kind::Call && call.text == "os\nsystem");
        QCOMPARE(call[0][0].number, -2.0);
        for (std::size_t size = 0; size < bytes.size(); ++size)
            QVERIFY(errorOf([&] {
                        const Pickle cut(std::string_view(bytes).substr(0, size));
                    }).contains("damaged"));
    }

    void publishedWeightsHearTonesAtAnyRate() {
        if (pestoWeights().empty())
            QSKIP("PESTO's published weights are not at hand");
        for (const std::string name : {"mir-1k_g7", "mir-1k"}) {
            QCOMPARE(importModel(pestoWeights() / (name + ".ckpt")).name, name);
            const auto model = loadF0Model(name);
            for (const auto [key, rate] : {std::pair{45, 16000}, {57, 22050}, {69, 8000}}) {
                writeAudio(m_scratch / "tone.wav", fiveHarmonics(hzFromPitch(key), rate), rate);
                const F0Track curve = PitchTracking(m_scratch / "tone.wav", *model).curve({});
                QVERIFY(curve[100].voiced && std::abs(pitchFromHz(curve[100].frequency) - key) < 0.01);
                QVERIFY(std::abs(curve.back().time - 1.995) < 0.0051);
            }
        }
    }

    void aDamagedCheckpointIsRefusedByName() {
        writeFile(m_scratch / "text.ckpt", "no archive at all");
        QVERIFY(errorOf([&] {
                    importModel(m_scratch / "text.ckpt");
                }).contains("text.ckpt: not a PyTorch checkpoint"));
        if (pestoWeights().empty())
            QSKIP("PESTO's published weights are not at hand");
        const std::string whole = readFile(pestoWeights() / "mir-1k.ckpt", 1 << 20);
        Random random(2);
        int refused = 0;
        for (int attempt = 0; attempt < 200; ++attempt) { // anything but an Error fails the test
            std::string bytes = whole;
            bytes[attempt % 2 ? random.integer(0, 6000) : std::ssize(bytes) - random.integer(1, 1500)] =
                static_cast<char>(random.bits());
            writeFile(m_scratch / "bad.ckpt", bytes);
            refused +=
                errorOf([&] { importModel(m_scratch / "bad.ckpt", "bad", true); }).contains("bad.ckpt: ");
        }
        QVERIFY(refused > 20);
    }
};

QTEST_GUILESS_MAIN(PestoTest)
#include "pesto_test.moc"
