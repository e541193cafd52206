#include "harmonic/recipe.h"

#include "harmonic/cached_tracks.h"
#include "harmonic/decoding.h"
#include "harmonic/features.h"
#include "harmonic/targets.h"
#include "note_validation.h"
#include "support/error.h"
#include "training/precision.h"

namespace pitchlens::harmonic {
namespace {

class HarmonicRecipe final : public Recipe {
public:
    explicit HarmonicRecipe(const Settings& settings)
        : m_settings(settings), m_network(settings, noteHeads) {}

    torch::nn::Module& network() override { return m_network; }

    void prepare(const TrainingData& data, const Job& job) override {
        m_training.emplace(data.training, job.step(0, 2));
        m_validation.emplace(data.validation, job.step(1, 2));
        if (m_training->totalFrames() == 0)
            throw Error("no training track has both sound and note labels");
    }

    Example example(Random random, std::int64_t /*index*/) const override {
        const std::size_t track = m_training->draw(random);
        const std::int64_t frames = evenFrames(frameGrid.frames(m_settings.number("excerpt")));
        const std::int64_t overhang = frames / 8; // so that the ends of a recording are learned too
        const std::int64_t first = random.integer(
            -overhang, std::max<std::int64_t>(0, m_training->frameCount(track) - frames + overhang));
        const Excerpt excerpt = m_training->read(track, first, frames);

        // Mostly by whole semitones, which keeps the tuning.
        const std::int64_t limit = m_settings.integer("transposition");
        const std::int64_t bins = binsPerSemitone * random.integer(-limit, limit) +
                                  (limit > 0 && random.chance(0.2) ? random.integer(-1, 1) : 0);
        const torch::Tensor spectra = torch::pad(excerpt.spectra, {bins, -bins}) *
                                      randomEqualiser(random, m_settings.number("equaliser"));

        Example example =
            targetsFor(m_training->notes(track), first, frames, static_cast<double>(bins) / binsPerSemitone);
        example["input"] = networkInput(spectra, excerpt.loudness);
        return example;
    }

    Losses losses(const Batch& batch, const Step& /*step*/) override {
        return lossesOf(outputsOf(m_network.forward(batch.at("input"))), batch);
    }

    Scores validate(const Validation& validation) override {
        const std::size_t count =
            std::min<std::size_t>(m_validation->size(), m_settings.integer("validation_tracks"));
        NoteValidation scores(frameGrid, decoderOptions());
        for (std::size_t index = 0; index < count; ++index) {
            validation.job.throwIfStopped();
            const std::size_t track = index * m_validation->size() / count;
            const std::int64_t frames = evenFrames(scores.framesOf(m_validation->frameCount(track)));
            scores.add(m_validation->notes(track), frames, [&](std::span<ActivationFrame> activations) {
                const Excerpt excerpt = m_validation->read(track, 0, frames);
                const torch::Tensor input = networkInput(excerpt.spectra, excerpt.loudness);
                storeActivations(m_network.forward(input.to(torchDevice(validation.device)).unsqueeze(0)),
                                 activations);
            });
        }
        return scores.means();
    }

private:
    Settings m_settings;
    Network m_network;
    std::optional<CachedTracks> m_training;
    std::optional<CachedTracks> m_validation;
};

} // namespace

nlohmann::json optimiserDefaults() {
    return {{"optimiser", "muon"},     {"rate", 3e-3}, {"beta2", 0.99},   {"weight_decay", 0.05}, {"clip", 5},
            {"schedule", "trapezoid"}, {"warmup", 50}, {"cooldown", 0.7}, {"average", 0.998}};
}

RecipeDescription recipe() {
    std::vector<Setting> settings = networkSettings();
    settings.insert(
        settings.end(),
        {Setting::number("excerpt", 4, 0.5, 60, "Seconds in each training example"),
         Setting::integer("transposition", 2, 0, 12, "Largest random transposition, in semitones"),
         Setting::number("equaliser", 5, 0, 20, "Strength of the random equaliser, in dB"),
         Setting::integer("validation_tracks", 100, 1, 1e5, "Most tracks to score at each validation")});
    return {.name = "harmonic",
            .summary = "Our note model for any instrument; needs note labels",
            .settings = std::move(settings),
            .commonDefaults = optimiserDefaults(),
            .bestScore = "note_f1",
            .make = [](const Settings& chosen) { return std::make_unique<HarmonicRecipe>(chosen); }};
}

} // namespace pitchlens::harmonic
