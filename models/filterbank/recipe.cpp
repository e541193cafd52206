#include "filterbank/recipe.h"

#include "filterbank/notes.h"
#include "note_validation.h"
#include "support/error.h"
#include "training/precision.h"

namespace pitchlens::filterbank {
namespace {

class FilterbankRecipe final : public Recipe {
public:
    explicit FilterbankRecipe(const Settings& settings) : m_settings(settings), m_network(settings) {}

    torch::nn::Module& network() override { return m_network; }

    void prepare(const TrainingData& data, const Job& job) override {
        m_training = tracksWithSound(tracksWithNotes(data.training, job), job);
        if (m_training.empty())
            throw Error("no training track has both sound and note labels");
        m_validation = tracksWithSound(
            spreadOver(tracksWithNotes(data.validation, job), m_settings.integer("validation_tracks")), job);
    }

    Example example(Random random, std::int64_t /*index*/) const override {
        const Track& track = random.pick(m_training);
        MonoReader audio(track.audio, frameGrid.rate, track.channel);
        const std::int64_t frames = std::llround(frameGrid.frames(m_settings.number("excerpt")));
        const std::int64_t first =
            random.integer(0, std::max<std::int64_t>(0, frameGrid.frameCount(audio.length()) - frames));
        Example example = targetsFor(track.loadNotes(), first, frames);
        example["input"] = inputOf(audio, first, frames);
        return example;
    }

    Losses losses(const Batch& batch, const Step& /*step*/) override {
        const Logits logits = m_network.forward(batch.at("input"));
        Losses losses{torch::zeros({}, logits.frame.options())};
        for (const auto& [name, head] :
             Batch{{"onset", logits.onset}, {"offset", logits.offset}, {"frame", logits.frame}}) {
            losses.parts[name + "_loss"] =
                keyCount * torch::binary_cross_entropy_with_logits(head, batch.at(name));
            losses.total = losses.total + losses.parts[name + "_loss"];
        }
        if (const FrontEnd& frontEnd = *m_network.frontEnd;
            frontEnd.design.dropout == Design::Dropout::Variational) {
            losses.parts["divergence"] = frontEnd.bank->divergence();
            losses.parts["prunable_taps"] = frontEnd.bank->prunableShare();
            losses.total = losses.total + m_settings.number("divergence_weight") * losses.parts["divergence"];
        }
        return losses;
    }

    Scores validate(const Validation& validation) override {
        NoteValidation scores(frameGrid, decoderOptions());
        for (const Track& track : m_validation) {
            validation.job.throwIfStopped();
            MonoReader audio(track.audio, frameGrid.rate, track.channel);
            const std::int64_t frames = scores.framesOf(frameGrid.frameCount(audio.length()));
            scores.add(track.loadNotes(), frames, [&](std::span<ActivationFrame> activations) {
                const torch::Tensor input = inputOf(audio, 0, frames).to(torchDevice(validation.device));
                storeActivations(m_network.forward(input.unsqueeze(0)), 0, activations);
            });
        }
        return scores.means();
    }

private:
    /// At an RMS of 1, and silent beyond the recording's ends.
    torch::Tensor inputOf(MonoReader& audio, std::int64_t firstFrame, std::int64_t frames) const {
        const int margin = m_network.frontEnd->margin();
        const torch::Tensor values = torch::zeros({frames * frameGrid.hop + 2 * margin});
        const std::span samples(values.data_ptr<float>(), values.numel());
        const std::int64_t start = firstFrame * frameGrid.hop - margin;
        audio.seek(std::max<std::int64_t>(start, 0));
        audio.read(samples.subspan(std::max<std::int64_t>(-start, 0)));
        values.div_(values.square().mean().sqrt().clamp_min(1e-9));
        return m_network.frontEnd->prepare(samples, frames);
    }

    Settings m_settings;
    Network m_network;
    std::vector<Track> m_training;
    std::vector<Track> m_validation;
};

} // namespace

RecipeDescription recipe() {
    std::vector<Setting> settings = networkSettings();
    settings.insert(
        settings.end(),
        {Setting::number("divergence_weight", 0.01, 0, 1e4, "Of variational dropout's mean divergence"),
         Setting::number("excerpt", 20, 0.5, 120, "Seconds in each example"),
         Setting::integer("validation_tracks", 40, 1, 1e5, "Most tracks to score at each validation")});
    return {.name = "filterbank",
            .summary = "Onsets and Frames behind a fixed or a learned filterbank; needs note labels",
            .settings = std::move(settings),
            .commonDefaults = {{"optimiser", "adam"},
                               {"rate", 6e-4},
                               {"schedule", "constant"},
                               {"snapshot_every", 2400}},
            .bestScore = "note_f1",
            .make = [](const Settings& chosen) { return std::make_unique<FilterbankRecipe>(chosen); }};
}

} // namespace pitchlens::filterbank
