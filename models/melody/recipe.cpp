#include "melody/recipe.h"

#include "harmonic/recipe.h"
#include "melody/mixer.h"
#include "melody/outputs.h"
#include "metrics/melody_scores.h"
#include "music/pitch.h"
#include "support/error.h"
#include "training/precision.h"

namespace pitchlens::melody {
namespace {

using harmonic::evenFrames;
using harmonic::frameGrid;
using harmonic::loudnessReach;

constexpr double longestValidation = 15; // seconds of each track

class MelodyRecipe final : public Recipe {
public:
    explicit MelodyRecipe(const Settings& settings) : m_settings(settings), m_network(settings, heads) {}

    torch::nn::Module& network() override { return m_network; }

    void prepare(const TrainingData& data, const Job& job) override {
        m_training.emplace(data.training, job);
        m_validation.emplace(data.validation, job);
        if (m_training->melodyCount() == 0)
            throw Error("no training track has both sound and a pitch curve");
    }

    Example example(Random random, std::int64_t /*index*/) const override {
        const std::size_t track = random.integer(0, static_cast<std::int64_t>(m_training->melodyCount()) - 1);
        const double excerpt = m_settings.number("excerpt");
        const double speed = std::exp2(random.uniform(-1, 1) * m_settings.number("transposition") / 12);
        const double overhang = excerpt / 8; // so that the ends of a recording are learned too
        const double start =
            random.uniform(-overhang, std::max(0.0, m_training->seconds(track) - excerpt * speed + overhang));

        const std::int64_t frames = evenFrames(frameGrid.frames(excerpt));
        Mixture mixture = m_training->melody(track, start - speed * frameGrid.seconds(loudnessReach),
                                             (frames + 2 * loudnessReach) * frameGrid.hop, speed);
        if (random.chance(m_settings.number("accompanied")))
            m_training->accompany(
                mixture, m_settings.number("lowest_lead") + random.uniform() * random.uniform(5, 25), random);
        const torch::Tensor gains = harmonic::randomEqualiser(random, m_settings.number("equaliser"));
        return {
            {"input", networkInput(m_spectra, mixture.samples, loudnessReach * frameGrid.hop, frames, gains)},
            {"pitches", torch::tensor(mixture.pitches)
                            .narrow(0, loudnessReach * pointsPerFrame, frames * pointsPerFrame)}};
    }

    Losses losses(const Batch& batch, const Step& /*step*/) override {
        return lossesOf(m_network.forward(batch.at("input")), batch.at("pitches"));
    }

    Scores validate(const Validation& validation) override {
        const std::size_t tracks = m_validation->melodyCount();
        const std::size_t count = std::min<std::size_t>(tracks, m_settings.integer("validation_tracks"));
        Scores means;
        for (std::size_t index = 0; index < count; ++index) {
            validation.job.throwIfStopped();
            const std::size_t track = index * tracks / count;
            const double seconds = std::min(m_validation->seconds(track), longestValidation);
            Mixture mixture =
                m_validation->melody(track, 0, evenFrames(frameGrid.frames(seconds) + 1) * frameGrid.hop);
            const MelodyScores alone = score(mixture, validation.device);
            means["raw_pitch_accuracy"] += alone.rawPitchAccuracy / count;
            means["overall_accuracy"] += alone.overallAccuracy / count;
        }
        return means;
    }

private:
    MelodyScores score(const Mixture& mixture, Device device) const {
        const torch::Tensor input =
            networkInput(m_spectra, mixture.samples, 0, std::ssize(mixture.samples) / frameGrid.hop);
        std::vector<F0Frame> points(mixture.pitches.size());
        storeF0Frames(m_network.forward(input.unsqueeze(0).to(torchDevice(device))), points);
        F0Track reference;
        for (const float pitch : mixture.pitches)
            reference.push_back(
                {pointGrid.seconds(reference.size()), pitch > 0 ? hzFromPitch(pitch) : 0, 1, pitch > 0});
        return scoreMelody(reference, decodeF0(pointGrid, points, defaultOptions));
    }

    Settings m_settings;
    harmonic::Spectra m_spectra;
    harmonic::Network m_network;
    std::optional<Mixer> m_training;
    std::optional<Mixer> m_validation;
};

} // namespace

RecipeDescription recipe() {
    std::vector<Setting> settings = harmonic::networkSettings(16);
    settings.insert(
        settings.end(),
        {Setting::number("excerpt", 2, 0.5, 60, "Seconds in each training example"),
         Setting::number("transposition", 2, 0, 12, "Largest random change of speed, in semitones"),
         Setting::number("equaliser", 5, 0, 20, "Strength of the random equaliser, in dB"),
         Setting::number("accompanied", 0.55, 0, 1,
                         "Share of examples mixed with the datasets that have no curves"),
         Setting::number("lowest_lead", -4, -20, 40,
                         "Lowest level of a melody above its accompaniment, in dB"),
         Setting::integer("validation_tracks", 50, 1, 1e5, "Most tracks to score at each validation")});
    return {.name = "melody",
            .summary = "Our f0 model for one voice or instrument; needs pitch curves",
            .settings = std::move(settings),
            .commonDefaults = harmonic::optimiserDefaults(),
            .bestScore = "overall_accuracy",
            .make = [](const Settings& chosen) { return std::make_unique<MelodyRecipe>(chosen); }};
}

} // namespace pitchlens::melody
