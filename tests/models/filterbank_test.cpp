#include "fixtures.h"

#include "audio/audio_writer.h"
#include "dsp/filter_bank.h"
#include "filterbank/notes.h"
#include "inference/chunked_runner.h"
#include "model_library.h"
#include "music/pitch.h"
#include "training/model_file.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::filterbank;
using namespace pitchlens::test;

namespace {

Settings settingsOf(const std::string& frontEnd, nlohmann::json others = nlohmann::json::object()) {
    others["front_end"] = frontEnd;
    return storedSettings(networkSettings(), others);
}

const nlohmann::json narrow = {{"channels", 2}, {"width", 8}, {"memory", 4}};

std::int64_t sizeOf(const torch::nn::Module& module) {
    std::int64_t count = 0;
    for (const torch::Tensor& parameter : module.parameters())
        count += parameter.numel();
    return count;
}

torch::Tensor sinusoid(double hz, double phase, std::int64_t samples) {
    return (torch::arange(samples, torch::kDouble) * (2 * std::numbers::pi * hz / frameGrid.rate) + phase)
        .sin()
        .to(torch::kFloat);
}

} // namespace

class FilterbankTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::filesystem::path saved(const std::string& frontEnd) const {
        const Settings settings = settingsOf(frontEnd, narrow);
        saveModelFile(m_scratch / "model.safetensors",
                      {"filterbank", settings.values(), tensorsOf(Network(settings))});
        return m_scratch / "model.safetensors";
    }

private Q_SLOTS:
    void init() { torch::manual_seed(0); }

    void theDefaultsHaveThePapersSizes() {
        QCOMPARE(sizeOf(Network(settingsOf("mel"))), 18'274'096);
        QCOMPARE(sizeOf(Network(settingsOf("vqt"))), 19'601'200);
        QCOMPARE(sizeOf(Network(settingsOf("hb+rnd"))), 20'395'252);
        QCOMPARE(sizeOf(Network(settingsOf("cl+rnd"))), 21'188'800);
        QCOMPARE(sizeOf(Network(settingsOf("hb+rnd+var"))), 21'188'800);
    }

    void everyFrontEndPassesGradients() {
        const Setting frontEnds = networkSettings()[0];
        for (const std::string& name : frontEnds.choices) {
            const Network network(settingsOf(name, narrow));
            const torch::Tensor audio = torch::randn({4 * frameGrid.hop + 2 * network.frontEnd->margin()});
            const torch::Tensor input =
                network.frontEnd->prepare(std::span(audio.data_ptr<float>(), audio.numel()), 4);
            const Logits logits = network.forward(torch::stack({input, 0 * input}));
            QCOMPARE(logits.frame.sizes(), torch::IntArrayRef({2, 4, keyCount}));
            (logits.frame + logits.onset + logits.offset).sum().backward();
            for (const torch::Tensor& parameter : network.parameters())
                QVERIFY2(parameter.grad().isfinite().all().item<bool>(), name.c_str());
        }
    }

    void hilbertTurnsACosineIntoASine() {
        const torch::Tensor phases = torch::arange(15, torch::kDouble) * (2 * std::numbers::pi * 3 / 15);
        const torch::Tensor signal = (phases.cos() + 1).requires_grad_();
        QVERIFY(hilbertTransform(signal).allclose(phases.sin(), 0, 1e-12));
        (hilbertTransform(signal) * phases.sin()).sum().backward();
        QVERIFY(signal.grad().allclose(phases.cos(), 0, 1e-12));
    }

    void aHilbertFilterHasNoNegativeFrequencies() {
        const auto analyticities = [this](const std::string& frontEnd) {
            return std::ranges::minmax(analyseBank(loadFilterBank(saved(frontEnd))).filters, {},
                                       &FilterAnalysis::analyticity);
        };
        QCOMPARE_GT(analyticities("hb+rnd").min.analyticity, 0.995);
        QCOMPARE_LT(analyticities("cl+rnd").max.analyticity, 0.56);
    }

    void aHilbertFiltersMagnitudeHardlyDependsOnPhase() {
        const auto swing = [](const std::string& frontEnd) {
            std::vector<torch::Tensor> tones(16);
            for (std::size_t step = 0; step < tones.size(); ++step)
                tones[step] = sinusoid(1234.5, step * std::numbers::pi / tones.size(), tapCount);
            const torch::Tensor magnitudes = TapBank(settingsOf(frontEnd)).powers(torch::stack(tones)).sqrt();
            return (1 - magnitudes.amin(0) / magnitudes.amax(0)).median().item<double>();
        };
        QCOMPARE_LT(swing("hb+rnd"), 0.05);
        QCOMPARE_GT(swing("cl+rnd"), 0.5);
    }

    /// The task needs only a filter's first hundred taps.
    void variationalDropoutMakesFiltersSparser() {
        const auto restAfterTraining = [](const std::string& frontEnd) {
            TapBank bank(settingsOf(frontEnd, {{"prune", true}}));
            torch::optim::Adam optimiser(bank.parameters(), 0.002);
            const torch::Tensor audio = torch::pad(torch::randn({32, 100}), {0, tapCount - 100});
            bank.eval();
            const torch::Tensor wanted = 2 * bank.powers(audio).detach();
            bank.train();
            for (int step = 0; step < 25; ++step) {
                optimiser.zero_grad();
                const torch::Tensor loss = 1000 * torch::mse_loss(bank.powers(audio), wanted);
                (frontEnd.ends_with("var") ? loss + bank.divergence() : loss).backward();
                optimiser.step();
            }
            bank.eval();
            const torch::Tensor sizes = bank.taps().abs();
            return (sizes.slice(1, 100).mean() / sizes.slice(1, 0, 100).mean()).item<double>();
        };
        QCOMPARE_LT(restAfterTraining("cl+rnd+var"), 0.5 * restAfterTraining("cl+rnd"));
    }

    void pruningDropsNoisyTapsOnlyOutsideTraining() {
        TapBank bank(settingsOf("cl+rnd+var", {{"prune", true}}));
        QCOMPARE_LT(bank.taps().eq(0).sum().item<int>(), 5);
        bank.eval();
        const auto share = bank.taps().eq(0).mean(torch::kFloat).item<double>();
        QCOMPARE_LT(std::abs(share - 0.082), 0.003); // where weight² + ε < exp(-13)
        QCOMPARE_LT(std::abs(share - bank.prunableShare().item<double>()), 1e-5);
    }

    void firstFiltersHaveTheirKnownMeasures() {
        const BankAnalysis vqt = analyseBank(loadFilterBank(saved("hb+vqt")));
        const FilterAnalysis& a3 = vqt.filters[99];
        QCOMPARE(a3.filter, 99U);
        QCOMPARE_LT(std::abs(a3.centroid - 220), 1);
        QCOMPARE_LT(std::abs(a3.bandwidth - 1.44 * (0.0194406 * 220 + vqtGamma)), 0.1); // of a Hann window
        QCOMPARE(a3.peaks.size(), 1U);
        QVERIFY(a3.sparsity > 1 - 1834.0 / tapCount && a3.sparsity < 0.55);

        const BankAnalysis comb = analyseBank(loadFilterBank(saved("comb")));
        std::string labels;
        for (const FilterPeak& peak : std::ranges::find(comb.filters, 99U, &FilterAnalysis::filter)->peaks)
            labels += peak.label() + ", ";
        QCOMPARE(labels, "A3 ×1, A4 ×2, E5 ×3, A5 ×4, C♯6 ×5, ");
        QVERIFY(errorOf([this] { loadFilterBank(saved("mel")); }).contains("fixed transform"));
    }

    void targetsDecodeToTheirNotes() {
        const Notes notes = {{0.1, 0.5, 60}, {0.61, 1, 60}, {0.3, 0.9, 61}};
        Example targets = targetsFor(notes, 0, 40);
        QVERIFY(targets["onset"].select(1, 39).nonzero().flatten().equal(torch::tensor({3, 4, 19, 20})));
        QVERIFY(targets["offset"].select(1, 40).nonzero().flatten().equal(torch::tensor({28, 29})));
        const auto logitsOf = [&](const char* name) { return (20 * targets[name] - 10).unsqueeze(0); };
        std::vector<ActivationFrame> frames(40);
        storeActivations({logitsOf("onset"), {}, logitsOf("frame")}, 0, frames);
        NoteDecoder decoder(frameGrid, decoderOptions());
        decoder.append(frames);
        const Notes decoded = decoder.notes();
        QCOMPARE(decoded.size(), 3U);
        QVERIFY(decoded[1].pitch == 61 && std::abs(decoded[1].onset - 0.3) <= 0.016 &&
                std::abs(decoded[1].offset - 0.9) <= 0.016);
    }

    void chunksAgreeWithOnePass() {
        const auto file = saved("hb+vqt");
        const Notes notes = {{1, 31, 60}, {30, 36, 67}};
        writeAudio(m_scratch / "take.wav", renderTones(notes, frameGrid.rate, 40), frameGrid.rate);
        MonoReader audio(m_scratch / "take.wav", frameGrid.rate);
        std::vector<ActivationFrame> chunked;
        runChunked(audio, *loadNoteModel(file),
                   [&](auto frames) { chunked.insert(chunked.end(), frames.begin(), frames.end()); });

        Network network(settingsOf("hb+vqt", narrow));
        copyTensors(loadModelFile(file).tensors, tensorsOf(network));
        network.eval();
        const torch::InferenceMode inference;
        const torch::Tensor samples = torch::pad(
            torch::tensor(readMono(m_scratch / "take.wav", frameGrid.rate)), {tapCount / 2, tapCount / 2});
        std::vector<ActivationFrame> whole(chunked.size());
        storeActivations(network.forward(samples.unsqueeze(0)), 0, whole);
        for (std::size_t frame = 50; frame + 50 < whole.size(); ++frame)
            for (int key = 0; key < keyCount; ++key)
                QVERIFY(std::abs(chunked[frame][key].sounding - whole[frame][key].sounding) <= 1);
    }
};

QTEST_GUILESS_MAIN(FilterbankTest)
#include "filterbank_test.moc"
