#include "pesto/recipe.h"

#include "metrics/melody_scores.h"
#include "pesto/cached_frames.h"
#include "pesto/losses.h"
#include "pesto/views.h"
#include "support/error.h"

namespace pitchlens::pesto {
namespace {

constexpr double longestValidation = 15; // seconds of each track

std::vector<Track> tracksOf(std::span<const Dataset> datasets) {
    std::vector<Track> tracks;
    for (const Dataset& dataset : datasets)
        tracks.insert(tracks.end(), dataset.tracks.begin(), dataset.tracks.end());
    return tracks;
}

std::vector<Track> otherChannels(std::vector<Track> tracks) {
    for (Track& track : tracks) {
        if (track.channel.value_or(2) > 1)
            throw Error(
                "background=other_channel needs the melody on one side: choose --channel left or right");
        track.channel = 1 - *track.channel;
    }
    return tracks;
}

class PestoRecipe final : public Recipe {
public:
    explicit PestoRecipe(const Settings& settings)
        : m_settings(settings),
          m_network(settings),
          m_tones(calibrationTones(transformOf(settings))),
          m_gradientNorms(m_weighting.register_buffer("gradient_norms", torch::tensor({1.0F, 1.0F, 0.0F}))) {}

    torch::nn::Module& network() override { return m_network; }
    torch::nn::Module* companion() override { return &m_weighting; }

    void prepare(const TrainingData& data, const Job& job) override {
        const Transform transform = transformOf(m_settings);
        const std::string background = m_settings.text("background");
        const std::span datasets(data.training);
        const std::vector<Track> tracks =
            tracksOf(datasets.first(datasets.size() - (background == "last_dataset")));
        if (tracks.empty())
            throw Error("background=last_dataset needs at least two datasets");
        m_sharesFrames = background == "other_channel";
        if (background != "none" &&
            m_background
                .emplace(transform, m_sharesFrames ? otherChannels(tracks) : tracksOf(datasets.last(1)),
                         job.step(0, 3))
                .empty())
            throw Error("no background track has sound");
        if (m_training.emplace(transform, tracks, job.step(1, 3)).empty())
            throw Error("no training track has sound");
        chooseValidation(tracksOf(data.validation), job.step(2, 3));
    }

    Example example(Random random, std::int64_t /*index*/) const override {
        const CachedFrames::Place place = m_training->draw(random);
        std::vector<std::complex<float>> background;
        if (m_background)
            background = m_background->read(m_sharesFrames ? place : m_background->draw(random));
        return viewsOf(m_training->read(place), background, m_settings.number("augmentation"), random);
    }

    Losses losses(const Batch& batch, const Step& step) override {
        const torch::Tensor& shifts = batch.at("shift");
        torch::Tensor answers = m_network.forward(batch.at("views").flatten(0, 1));
        if (step.number <= m_settings.integer("centred_steps")) {
            const torch::Tensor logs = answers.clamp_min(1e-30).log();
            answers = (logs - logs.mean(0)).softmax(1);
        }
        const auto outputs = answers.unflatten(0, {-1, 3}).unbind(1);
        const auto form =
            m_settings.text("cross_entropy") == "code" ? CrossEntropy::Code : CrossEntropy::Paper;
        const std::array parts{invarianceLoss(outputs[0], outputs[1], form),
                               equivarianceLoss(outputs[1], outputs[2], shifts),
                               shiftedCrossEntropy(outputs[1], outputs[2], shifts, form)};
        const auto weights = weightsOf(parts, step);

        Losses losses{.total = torch::zeros_like(parts[0])};
        for (std::size_t index = 0; index < parts.size(); ++index) {
            losses.total = losses.total + weights[index] * parts[index];
            losses.parts[lossNames[index] + std::string("_loss")] = parts[index];
            losses.parts[lossNames[index] + std::string("_weight")] = weights[index];
        }
        return losses;
    }

    Scores validate(const Validation& validation) override {
        const auto [shift, spread] = calibrate(m_network, m_tones);
        Scores scores{{"calibration_shift", shift}, {"calibration_spread", spread}};
        const double count = m_references.size();
        for (std::size_t track = 0; track < m_references.size(); ++track) {
            validation.job.throwIfStopped();
            std::vector<F0Frame> frames(trainingGrid.frames(longestValidation));
            frames.resize(std::clamp<std::size_t>(m_validation->frameCount(track), 1, frames.size()));
            auto values = m_validation->read({track}, std::ssize(frames));
            const torch::Tensor decibels =
                decibelsOf(torch::from_blob(values.data(), {std::ssize(frames), m_tones.size(1), 2}));
            storeF0Frames(probabilitiesOf(m_network, decibels), decibels, shift, frames);
            const MelodyScores found = scoreMelody(m_references[track], decodeF0(trainingGrid, frames, {}));
            scores["raw_pitch_accuracy"] += found.rawPitchAccuracy / count;
            scores["raw_chroma_accuracy"] += found.rawChromaAccuracy / count;
        }
        return scores;
    }

private:
    static constexpr std::array lossNames{"invariance", "equivariance", "shift"};

    void chooseValidation(std::vector<Track> tracks, const Job& job) {
        std::erase_if(tracks, [](const Track& track) { return !track.loadF0; });
        std::vector<Track> chosen;
        for (const Track& track : spreadOver(tracks, m_settings.integer("validation_tracks"))) {
            try {
                std::erase_if(m_references.emplace_back(track.loadF0()),
                              [](const F0Point& point) { return point.time >= longestValidation; });
                chosen.push_back(track);
            } catch (const Error& error) {
                job.warn(error.what());
            }
        }
        m_validation.emplace(transformOf(m_settings), chosen, job);
    }

    /// By gradients, a loss weighs the less, the harder it has been pulling at the last layer.
    std::array<torch::Tensor, 3> weightsOf(const std::array<torch::Tensor, 3>& parts, const Step& step) {
        const bool byGradients = m_settings.text("weighting") == "gradients";
        const auto fixedWeight = [&](std::size_t index) {
            return m_settings.number(lossNames[index] + std::string("_weight"));
        };
        for (std::size_t index = 0; byGradients && index < parts.size(); ++index) {
            if (fixedWeight(index) == 0) {
                m_gradientNorms[index].zero_();
                continue;
            }
            const torch::Tensor gradient =
                torch::autograd::grad({parts[index]}, {m_network.lastWeights()}, {}, true)[0];
            step.average(gradient);
            m_gradientNorms[index].lerp_(gradient.norm(), 1 - m_settings.number("weighting_memory"));
        }
        std::array<torch::Tensor, 3> weights;
        for (std::size_t index = 0; index < parts.size(); ++index)
            weights[index] = byGradients && fixedWeight(index) > 0
                                 ? 1 - m_gradientNorms[index] / m_gradientNorms.sum().clamp_min(1e-7)
                                 : torch::full_like(parts[index], fixedWeight(index));
        return weights;
    }

    Settings m_settings;
    Network m_network;
    torch::Tensor m_tones;
    torch::nn::Module m_weighting;
    torch::Tensor m_gradientNorms; ///< running means, one for each loss
    std::optional<CachedFrames> m_training;
    std::optional<CachedFrames> m_background;
    bool m_sharesFrames = false; ///< the background's frames are those of the same tracks
    std::optional<CachedFrames> m_validation;
    std::vector<F0Track> m_references;
};

} // namespace

RecipeDescription recipe() {
    std::vector<Setting> settings = networkSettings();
    settings.insert(
        settings.end(),
        {Setting::choice("background", "none", {"none", "other_channel", "last_dataset"},
                         "What is mixed into the augmented views"),
         Setting::number("augmentation", 0.3, 0, 1, "Chance of noise, and of a gain, in an augmented view"),
         Setting::choice("cross_entropy", "code", {"code", "paper"},
                         "The authors' code takes the softmax twice, their paper once"),
         Setting::choice("weighting", "gradients", {"gradients", "fixed"},
                         "How the three losses are weighed"),
         Setting::number("weighting_memory", 0.999, 0, 1, "Memory of each loss's gradient norm"),
         Setting::number("invariance_weight", 0.2, 0, 100,
                         "If fixed; 0 leaves the loss out of either weighting"),
         Setting::number("equivariance_weight", 0.4, 0, 100,
                         "If fixed; 0 leaves the loss out of either weighting"),
         Setting::number("shift_weight", 0.4, 0, 100, "Of the shifted cross-entropy, likewise"),
         Setting::integer("centred_steps", 0, 0, 1e9,
                          "First steps in which the batch's mean answer is taken out, so that no one answer "
                          "can win for all inputs"),
         Setting::integer("validation_tracks", 20, 1, 1e5,
                          "Most tracks with pitch curves to score at each validation")});
    return {.name = "pesto",
            .summary = "PESTO, an f0 model that learns from unlabelled audio",
            .settings = std::move(settings),
            .commonDefaults = {{"optimiser", "adam"}, {"rate", 1e-4}, {"batch", 256}},
            .bestScore = "raw_pitch_accuracy",
            .make = [](const Settings& chosen) { return std::make_unique<PestoRecipe>(chosen); }};
}

} // namespace pitchlens::pesto
