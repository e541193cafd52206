#include "fixtures.h"

#include "activation_tensors.h"
#include "audio/audio_writer.h"
#include "dsp/spectral_tuning.h"
#include "harmonic/decoding.h"
#include "harmonic/features.h"
#include "harmonic/targets.h"
#include "inference/chunked_runner.h"
#include "inference/transcription.h"
#include "metrics/note_scores.h"
#include "model_library.h"
#include "music/pitch.h"
#include "music/tuning.h"
#include "support/locations.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::harmonic;
using namespace pitchlens::test;

namespace {

/// Another model with chunks so long that a test's recording fits in one.
class Unchunked : public NoteModel {
public:
    explicit Unchunked(std::shared_ptr<const NoteModel> model) : m_model(std::move(model)) {}

    FrameGrid grid() const override { return m_model->grid(); }
    Chunking chunking() const override { return {4096, m_model->chunking().lead, m_model->chunking().tail}; }
    DecoderOptions decoderOptions() const override { return m_model->decoderOptions(); }
    std::uint64_t fingerprint() const override { return 0; }
    std::unique_ptr<NoteModel> suitedTo(MonoReader& audio, const Job& job) const override {
        return std::make_unique<Unchunked>(m_model->suitedTo(audio, job));
    }
    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        m_model->activate(chunk, frames);
    }

private:
    std::shared_ptr<const NoteModel> m_model;
};

std::vector<ActivationFrame> demoActivations(const NoteModel& model) {
    MonoReader audio(resourceFolder() / "demo.ogg", frameGrid.rate);
    std::vector<ActivationFrame> all;
    runChunked(audio, model, [&](auto frames) { all.insert(all.end(), frames.begin(), frames.end()); });
    return all;
}

} // namespace

class HarmonicTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::shared_ptr<const NoteModel> m_shipped;

    Notes notesOf(const std::vector<float>& samples) const {
        writeAudio(m_scratch / "take.wav", samples, frameGrid.rate);
        return transcribe(m_scratch / "take.wav", *m_shipped).notes;
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        m_shipped = loadNoteModel("harmonic");
    }

    void targetsDecodeToTheirNotes() {
        const Notes notes = {
            {0.105, 0.5, 60, 64}, {0.5, 0.9, 60, 127}, {0.511, 1.3, 64.5, 30}, {1, 1.2, 21.4, 90}};
        Example targets = targetsFor(notes, 0, 64);
        std::vector<ActivationFrame> frames(64);
        ActivationTensors{targets["onset"], targets["sounding"], targets["bend"], targets["velocity"]}
            .quantise(frames);
        NoteDecoder decoder(frameGrid, decoderOptions());
        decoder.append(frames);

        const Notes decoded = decoder.notes();
        QCOMPARE(decoded.size(), notes.size());
        for (std::size_t index = 0; index < notes.size(); ++index) {
            QVERIFY(std::abs(decoded[index].onset - notes[index].onset) < 0.004);
            QVERIFY(std::abs(decoded[index].offset - notes[index].offset) < frameGrid.seconds(1));
            QCOMPARE(decoded[index].pitch, notes[index].pitch);
        }
        QCOMPARE(decoded[2].velocity, 30);
    }

    void aFrameDependsOnlyOnThoseWithinReach() {
        torch::manual_seed(0);
        const Network network{Settings(networkSettings()), noteHeads};
        const torch::Tensor input = torch::rand({1, 160, semitones, inputChannels}).requires_grad_();
        outputsOf(network.forward(input)).onset.narrow(1, 80, 2).sum().backward();
        const torch::Tensor heard = input.grad().abs().sum({0, 2, 3}).nonzero();
        QVERIFY(heard.min().item<int>() >= 80 - network.reach() &&
                heard.max().item<int>() <= 81 + network.reach());
        QVERIFY(heard.size(0) > 2 * network.reach() - 4);
    }

    void freezingChangesNoOutput() {
        torch::manual_seed(0);
        const torch::NoGradGuard noGradients;
        Network network{Settings(networkSettings()), noteHeads};
        const torch::Tensor input = torch::rand({1, 30, semitones, inputChannels});
        const torch::Tensor before = outputsOf(network.forward(input)).bend;
        network.freeze();
        QVERIFY(outputsOf(network.forward(input)).bend.allclose(before, 1e-3, 1e-5));
    }

    void chunksLeaveNoSeams() {
        const std::vector<ActivationFrame> chunked = demoActivations(*m_shipped);
        const std::vector<ActivationFrame> whole = demoActivations(Unchunked(m_shipped));
        QCOMPARE(chunked.size(), whole.size());
        QVERIFY(std::ssize(chunked) > m_shipped->chunking().frames);
        int largest = 0;
        for (std::size_t frame = 0; frame < whole.size(); ++frame)
            for (int key = 0; key < keyCount; ++key)
                largest = std::max({largest, std::abs(chunked[frame][key].onset - whole[frame][key].onset),
                                    std::abs(chunked[frame][key].sounding - whole[frame][key].sounding)});
        QVERIFY2(largest <= 8, qPrintable(QString::number(largest))); // of 255: the rounding of bfloat16
    }

    void theSpectrumGivesTheTuningAfterANoisyOpening() {
        const auto tuningOf = [this](const Notes& notes) {
            Random random(1);
            std::vector<float> samples = renderTones(notes, frameGrid.rate, 35);
            for (float& sample : samples)
                sample += random.normal(0, 0.003);
            writeAudio(m_scratch / "take.wav", samples, frameGrid.rate);
            MonoReader audio(m_scratch / "take.wav", frameGrid.rate);
            return spectralTuning(audio, frameGrid.rate);
        };
        QCOMPARE(tuningOf({}), 0.0);
        for (const double tuning : {0.0, -0.45, 0.3})
            QCOMPARE_LT(std::abs(tuningOf({{25, 30, 57 + tuning}, {28, 34, 64 + tuning}}) - tuning), 0.03);
    }

    void findsNotesAndTuningBetweenTheKeys() {
        for (const double tuning : {0.0, -0.45, 0.3}) {
            Notes played;
            for (const auto [onset, key] :
                 {std::pair{0.3, 48}, {0.3, 64}, {1.3, 55}, {1.3, 72}, {2.3, 50}, {3.3, 81}})
                played.push_back({onset, onset + 0.8, key + tuning});
            const Notes found = notesOf(renderTones(played, frameGrid.rate, 4.5));
            QCOMPARE(scoreNotes(played, found, {.offset = true}).f1, 1.0);
            QCOMPARE_LT(std::abs(estimateTuning(found) - tuning), 0.04);
        }
    }

    void aHeldNoteWithVibratoAndBreathStaysOneNote() {
        Random random(3);
        std::vector<float> samples(7 * frameGrid.rate);
        const auto pitchAt = [](double time) {
            return 62 + 0.5 * std::sin(2 * std::numbers::pi * 5.5 * time);
        };
        double phase = 0;
        for (int index = frameGrid.rate / 2; index < 6.5 * frameGrid.rate; ++index) {
            const double time = static_cast<double>(index) / frameGrid.rate;
            phase += 2 * std::numbers::pi * hzFromPitch(pitchAt(time)) / frameGrid.rate;
            for (int harmonic = 1; harmonic <= 10; ++harmonic)
                samples[index] += 0.1 / harmonic * std::sin(harmonic * phase);
            samples[index] = (samples[index] + random.normal(0, 0.01)) * (1 + 0.4 * std::sin(3 * time));
        }
        const Notes notes = notesOf(samples);
        QCOMPARE(notes.size(), 1U);
        QVERIFY(notes[0].duration() > 5.8);
        QCOMPARE_LT(std::abs(notes[0].pitch - 62), 0.1);
        for (int step = 100; step < 600; ++step)
            QCOMPARE_LT(std::abs(notes[0].pitchAt(step / 100.0) - pitchAt(step / 100.0)), 0.2);
    }

    void noiseHasNoNotes() {
        Random random(5);
        std::vector<float> samples(10 * frameGrid.rate);
        for (std::size_t index = 1; index < samples.size(); ++index) // bursts of dull noise
            samples[index] =
                0.9 * samples[index - 1] + random.normal(0, 0.03) * std::exp(-(index % 7000 / 2000.0));
        QVERIFY(notesOf(samples).empty());
    }
};

QTEST_GUILESS_MAIN(HarmonicTest)
#include "harmonic_test.moc"
