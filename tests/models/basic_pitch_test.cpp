#include "fixtures.h"

#include "audio/audio_writer.h"
#include "basic_pitch/folded_convolution.h"
#include "basic_pitch/front_end.h"
#include "datasets/dataset.h"
#include "inference/transcription.h"
#include "metrics/note_scores.h"
#include "model_library.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

class BasicPitchTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::shared_ptr<const NoteModel> m_model;

    /// Frame 86 of the window, where the published network's values are known.
    ActivationFrame middleFrame(const std::vector<float>& window) const {
        std::vector<ActivationFrame> frames(m_model->chunking().frames);
        m_model->activate(window, frames);
        return frames[86 - m_model->chunking().lead / basic_pitch::hop];
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        if (!basicPitchOnnx().empty())
            m_model = loadNoteModel(importModel(basicPitchOnnx()).name);
    }

    void init() {
        if (!m_model && qstrcmp(QTest::currentTestFunction(), "foldingChangesNoValue") != 0)
            QSKIP("needs the published weights, named by PITCHLENS_BASIC_PITCH_ONNX");
    }

    void foldingChangesNoValue() {
        torch::manual_seed(0);
        const torch::Tensor input = torch::randn({9, 72, 3});
        for (const auto [taps, stride, padding, group] :
             {std::array{39, 1, 19, 4}, {7, 3, 2, 1}, {5, 3, 1, 8}}) {
            const torch::Tensor weight = torch::randn({2, 3, 5, taps});
            const torch::Tensor bias = torch::randn({2});
            const torch::Tensor direct =
                torch::conv2d(input.permute({2, 0, 1}), weight, bias, {1, stride}, {2, padding});
            const basic_pitch::FoldedConvolution folded(weight, bias, stride, padding, group);
            QVERIFY(folded(input).allclose(direct.permute({1, 2, 0}), 1e-4, 1e-4));
        }
    }

    void givesThePublishedNetworksValues() {
        std::vector<float> window(basic_pitch::windowSamples);
        const ActivationFrame silence = middleFrame(window);
        QCOMPARE(std::ranges::max(silence, {}, &Activation::sounding).sounding, std::lround(0.11488 * 255));
        QCOMPARE(std::ranges::max(silence, {}, &Activation::onset).onset, std::lround(0.11121 * 255));

        for (std::size_t index = 0; index < window.size(); ++index)
            for (int harmonic = 1; harmonic <= 5; ++harmonic)
                window[index] +=
                    0.2 / harmonic *
                    std::sin(2 * std::numbers::pi * 220 * harmonic * index / basic_pitch::sampleRate);
        QCOMPARE(middleFrame(window)[36].sounding, std::lround(0.81453 * 255));
    }

    void onlyANoteOutOfTuneBends() {
        const Notes played = {{0.5, 1.5, 45}, {2, 3, 57}, {3.5, 4.5, 76}, {5, 6, 64.33}};
        writeAudio(m_scratch / "tones.wav", renderTones(played, 22050, 7), 22050);
        const Notes found = transcribe(m_scratch / "tones.wav", *m_model).notes;
        const std::vector<Match> matches = matchNotes(played, found);
        QCOMPARE(matches.size(), played.size());
        for (const auto& [reference, estimate] : matches) {
            QVERIFY(std::abs(found[estimate].pitchAt(played[reference].onset + 0.5) -
                             played[reference].pitch) < 0.01);
            QCOMPARE(found[estimate].bend.empty(), reference < 3);
        }
    }

    void scoresAsThePublishedProgram() {
        if (!std::filesystem::exists(sharedData("eval")))
            QSKIP("needs the real recordings");
        for (const auto& [set, published] : {std::pair{"guitar", 0.766}, {"ensemble", 0.687}}) {
            const Dataset dataset = openDataset(sharedData("eval") / set);
            double sum = 0;
            for (const Track& track : dataset.tracks)
                sum += scoreNotes(track.loadNotes(), transcribe(track.audio, *m_model).notes).f1;
            QVERIFY2(std::abs(sum / dataset.tracks.size() - published) < 0.01, set);
        }
    }
};

QTEST_GUILESS_MAIN(BasicPitchTest)
#include "basic_pitch_test.moc"
