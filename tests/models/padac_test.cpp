#include "fixtures.h"

#include "audio/audio_writer.h"
#include "audio/loudness.h"
#include "model_library.h"
#include "padac/excerpts.h"
#include "padac/frozen_encoder.h"
#include "padac/losses.h"
#include "padac/probe.h"
#include "support/files.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::padac;
using namespace pitchlens::test;

namespace {

const nlohmann::json littleCodec = {{"sample_rate", 16000}, {"strides", "2,5,4"}, {"encoder_width", 8},
                                    {"latent", 16},         {"codebooks", 3},     {"codebook_size", 16},
                                    {"decoder_width", 64}};

std::int64_t sizeOf(const torch::nn::Module& module) {
    std::int64_t count = 0;
    for (const torch::Tensor& parameter : module.parameters())
        count += parameter.numel();
    return count;
}

/// The largest difference, as a share of the largest value.
double gapOf(const torch::Tensor& found, const torch::Tensor& wanted) {
    return ((found.flatten() - wanted.flatten()).abs().max() / wanted.abs().max()).item<double>();
}

} // namespace

class PadacTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { m_scratch.useAsHome(); }
    void init() { torch::manual_seed(0); }

    void theDefaultsHaveThePapersSizes() {
        const Codec codec{Settings(codecSettings())};
        QCOMPARE(sizeOf(*codec.encoder), 22'307'968);
        QCOMPARE(sizeOf(*codec.quantiser), 239'760);
        QCOMPARE(sizeOf(*codec.decoder), 54'104'162);
        QCOMPARE(sizeOf(*codec.conditioner), 869'632);
        QCOMPARE(sizeOf(Discriminators(32)), 42'519'760);
        QCOMPARE(sizeOf(*makeProbe(Settings(probeSettings()))), 590'464);
        QCOMPARE(codec.shape.grid.hop + 2 * codec.shape.reach(), 7978);
    }

    void snakeFollowsItsFormula() {
        const Snake snake(16);
        const torch::Tensor alpha = snake.parameters()[0];
        alpha.detach().uniform_(0.2, 5);
        const torch::Tensor signal = (10 * torch::randn({2, 16, 1, 300})).requires_grad_();
        const torch::Tensor byChannel = alpha.view({-1, 1, 1});
        const torch::Tensor wanted = signal + (byChannel * signal).sin().square() / byChannel;
        const torch::Tensor found = snake.forward(signal);
        QCOMPARE_LT(gapOf(found, wanted), 1e-6);
        const torch::Tensor slopes = torch::randn_like(signal);
        const auto ours = torch::autograd::grad({found}, {signal, alpha}, {slopes});
        const auto theirs = torch::autograd::grad({wanted}, {signal, alpha}, {slopes});
        QCOMPARE_LT(gapOf(ours[0], theirs[0]), 1e-5);
        QCOMPARE_LT(gapOf(ours[1], theirs[1]), 1e-5);
    }

    void regroupedConvolutionsEqualStridedOnes() {
        for (const ConvolutionShape& shape : std::vector<ConvolutionShape>{{8, 16, 8, 4},
                                                                           {8, 8, 5, 3},
                                                                           {8, 8, 9, 2, 1, 3},
                                                                           {16, 8, 8, 4, 1, 1, true},
                                                                           {8, 8, 7, 1, 3}}) {
            const NormalisedConvolution layer(shape);
            const torch::Tensor weight = layer.named_parameters()["weight_v"],
                                bias = layer.named_parameters()["bias"];
            const torch::Tensor signal = torch::randn({2, shape.inputs, shape.rows, 332}).requires_grad_();
            const std::vector<std::int64_t> stride{1, shape.stride};
            const std::vector<std::int64_t> padding{
                shape.rows / 2, shape.taps % 2 ? shape.taps / 2 * shape.dilation : shape.stride / 2};
            const torch::Tensor wanted =
                shape.transposed ? torch::conv_transpose2d(signal, weight, bias, stride, padding)
                                 : torch::conv2d(signal, weight, bias, stride, padding, {1, shape.dilation});
            const torch::Tensor found = layer.forward(signal);
            QCOMPARE(found.sizes(), wanted.sizes());
            QCOMPARE_LT(gapOf(found, wanted), 1e-5);
            const auto gradient = [&](const torch::Tensor& output) {
                return torch::autograd::grad({output.square().sum()}, {signal})[0];
            };
            QCOMPARE_LT(gapOf(gradient(found), gradient(wanted)), 1e-5);
        }
    }

    void droppedCodebooksAddNothing() {
        const Codec codec(storedSettings(codecSettings(), littleCodec));
        const torch::Tensor latent = torch::randn({1, 16, 1, 9}).repeat({2, 1, 1, 1});
        const Quantised all = codec.quantiser->forward(latent);
        const Quantised some = codec.quantiser->forward(latent, torch::tensor({1, 3}));
        QVERIFY(some.latent[1].equal(all.latent[1]) && !some.latent[0].allclose(all.latent[0]));
        QCOMPARE_LT(some.codebookLoss.item<double>(), all.codebookLoss.item<double>());
    }

    void chunksOfTheFrozenEncoderLeaveNoSeams() {
        const Codec codec(storedSettings(codecSettings(), littleCodec));
        const FrozenEncoder frozen({"padac", littleCodec, tensorsOf(codec)}, {});
        const torch::InferenceMode inference;
        const int hop = frozen.grid().hop;
        const torch::Tensor audio = torch::randn({1, 300 * hop});
        const torch::Tensor whole = framesOf(codec.encoder->forward(audio))[0];
        const std::span samples(audio.data_ptr<float>(), audio.numel());
        const torch::Tensor part =
            frozen(samples.subspan(100 * hop + hop / 2 - frozen.chunking().lead), 50, 1);
        QCOMPARE_LT(gapOf(part, whole.narrow(0, 100, 50)), 0.03); // the rounding of bfloat16
    }

    void adversarialLossesHaveTheirKnownValues() {
        const Judgement both{.verdicts = {torch::tensor({2.0F, -0.5F})}};
        QCOMPARE(discriminatorLoss(both, Adversarial::LeastSquares).item<float>(), 1.25F);
        QCOMPARE(discriminatorLoss(both, Adversarial::Hinge).item<float>(), 0.5F);
        QCOMPARE(adversarialLoss(both, Adversarial::LeastSquares).item<float>(), (1 + 2.25F) / 2);
        QCOMPARE(adversarialLoss(both, Adversarial::Hinge).item<float>(), 0.75F);
    }

    void excerptsAreLevelledAndLabelled() {
        const Notes notes = {{20, 40, 69}};
        std::vector<float> samples = renderTones(notes, 16000, 40);
        for (float& sample : samples)
            sample *= 0.3F;
        writeAudio(m_scratch / "take.wav", samples, 16000);
        const Dataset dataset{
            .tracks = {{.audio = m_scratch / "take.wav", .loadNotes = [&] { return Notes(notes); }}}};
        const Excerpts excerpts({dataset}, {16000, 256}, 1, true, {});
        Random random(1);
        for (int draw = 0; draw < 6; ++draw) {
            const Example example = excerpts.draw(0, random);
            LoudnessMeter meter(16000);
            meter.add({example.at("audio").data_ptr<float>(), 16000});
            QCOMPARE_LT(std::abs(meter.loudness() + 16), 0.2);
            QCOMPARE(example.at("pitches").sum(0).nonzero().item<int>(), 69);
        }
    }

    void rollsAndPeaksHaveTheirKnownCells() {
        const torch::Tensor roll =
            pitchRoll({{0, 1.25, 60}, {1.31, 1.32, 62.2}, {1, 2, 130}}, {100, 10}, 1, 6);
        QVERIFY(roll.nonzero().equal(torch::tensor({{0, 60}, {1, 60}, {2, 60}, {4, 62}})));
        QVERIFY(peaksOf(torch::tensor({0.9, 0.5, 0.6, 0.2, 0.4, 0.4}))
                    .equal(torch::tensor({0.9, 0.0, 0.6, 0.0, 0.0, 0.0})));
    }

    void foreignFilesAreRefusedByName() {
        writeFile(m_scratch / "weights.pth", "no zip");
        QVERIFY(
            errorOf([&] { importModel(m_scratch / "weights.pth"); }).contains("weights.pth: not a PyTorch"));
        writeFile(m_scratch / "model.safetensors", std::string("\2\0\0\0\0\0\0\0{}", 10));
        QVERIFY(errorOf([&] { importModel(m_scratch / "model.safetensors"); }).contains("config.json"));
    }

    void agreesWithThePublishedImplementations() {
        if (!hasPeers("transformers,audiotools"))
            QSKIP("needs descript-audio-codec and transformers");
        const Scratch folder;
        const Outcome outcome = runPeer("dac_reference.py", {"answers", folder.path()});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const NamedTensors answers = loadTensors(folder / "answers");
        const torch::NoGradGuard noGradients;
        const torch::Tensor audio = answers.at("audio").squeeze(1);
        for (const auto& [layout, name] :
             {std::pair<std::string, const char*>{"official", "weights.pth"}, {"hub", "model.safetensors"}}) {
            const ModelFile file = loadModelFile(importModel(folder / name, layout).file);
            const Codec codec(storedSettings(codecSettings(), file.settings));
            copyTensors(file.tensors, tensorsOf(codec));
            const torch::Tensor latent = codec.encoder->forward(audio);
            const Quantised quantised = codec.quantiser->forward(latent);
            QCOMPARE_LT(gapOf(latent, answers.at(layout + ".latent")), 1e-4);
            QVERIFY(quantised.codes.equal(answers.at(layout + ".codes")));
            QCOMPARE_LT(gapOf(codec.decoder->forward(quantised.latent), answers.at(layout + ".audio")), 1e-4);
            if (layout == "official")
                QCOMPARE_LT(gapOf(quantised.commitmentLoss, answers.at("official.vq/commitment_loss")), 1e-4);
        }

        const Discriminators judge(32);
        copyTensors(answers, tensorsOf(judge));
        const torch::Tensor real = audio.narrow(1, 0, 4000);
        const torch::Tensor made = answers.at("official.audio").squeeze(1).narrow(1, 0, 4000);
        const auto form = Adversarial::LeastSquares;
        for (const auto& [name, loss] :
             NamedTensors{{"discriminator", discriminatorLoss(judge.forward(torch::cat({real, made})), form)},
                          {"adversarial", adversarialLoss(judge.forward(made), form)},
                          {"feature", featureLoss(judge.forward(made), judge.forward(real))},
                          {"mel", MelLoss(16000).forward(made, real)},
                          {"spectral", spectralDistance(made, real)}})
            QVERIFY2(gapOf(loss, answers.at(name)) < 1e-4,
                     (name + " " + std::to_string(gapOf(loss, answers.at(name)))).c_str());
    }
};

QTEST_GUILESS_MAIN(PadacTest)
#include "padac_test.moc"
