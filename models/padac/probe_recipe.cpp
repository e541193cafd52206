#include "padac/probe_recipe.h"

#include "inference/chunk_source.h"
#include "note_validation.h"
#include "padac/excerpts.h"
#include "padac/frozen_encoder.h"
#include "padac/probe.h"
#include "support/error.h"
#include "training/feature_cache.h"
#include "training/inference_scope.h"
#include "training/precision.h"

#include <fmt/format.h>

namespace pitchlens::padac {
namespace {

FeatureKind latentsOf(const ModelFile& analyser, Device device) {
    const auto encoder = std::make_shared<const FrozenEncoder>(analyser, device);
    const auto compute = [encoder](const FeatureSource& source, const FrameWriter& write) {
        const InferenceScope inference;
        MonoReader audio(source.audio, encoder->grid().rate, source.channel);
        const double gain = encoder->gainFor(audio);
        audio.seek(0);
        ChunkSource chunks(audio, encoder->grid(), encoder->chunking());
        while (const auto chunk = chunks.next()) {
            const torch::Tensor values = (*encoder)(chunk->samples, chunk->frameCount, gain)
                                             .to(torch::kCPU, torch::kHalf)
                                             .contiguous();
            write({static_cast<const std::byte*>(values.const_data_ptr()), values.nbytes()});
        }
    };
    return {fmt::format("probe 1 {:016x}", fingerprintOf(analyser)),
            sizeof(c10::Half) * analyser.settings.at("latent").get<std::size_t>(), compute};
}

/// A random choice of whole tracks that lasts `hours`, or all of them for 0.
std::vector<Track> scarce(std::vector<Track> tracks, double hours) {
    if (hours == 0)
        return tracks;
    Random(0).shuffle(tracks);
    double left = 3600 * hours;
    std::erase_if(tracks, [&](const Track& track) {
        try {
            return left <= 0 || std::exchange(left, left - openAudio(track.audio)->info().seconds()) <= 0;
        } catch (const Error&) {
            return false; // the cache names it
        }
    });
    return tracks;
}

class ProbeRecipe final : public Recipe {
public:
    explicit ProbeRecipe(const Settings& settings)
        : m_settings(settings), m_network(settings), m_probe(makeProbe(settings)) {
        m_analyser = {.settings = storedSettings(encoderSettings(), settings.values()).values(),
                      .tensors = tensorsOf(m_network)};
        for (const torch::Tensor& parameter : m_network.parameters())
            parameter.requires_grad_(false);
        m_network.register_module("probe", m_probe);
    }

    torch::nn::Module& network() override { return m_network; }

    void prepare(const TrainingData& data, const Job& job) override {
        const c10::Device place = m_probe->parameters()[0].device();
        const FeatureKind kind =
            latentsOf(m_analyser, {place.is_cuda() ? place.index() : Device().cudaIndex});
        for (const Dataset& dataset : data.training)
            std::ranges::copy(scarce(tracksWithNotes({dataset}, job), m_settings.number("hours")),
                              std::back_inserter(m_training.tracks));
        if (m_training.cache.emplace(kind, sourcesOf(m_training.tracks), job.step(0, 2)).totalFrames() == 0)
            throw Error("no training track has both sound and note labels");
        m_validation.tracks =
            spreadOver(tracksWithNotes(data.validation, job), m_settings.integer("validation_tracks"));
        m_validation.cache.emplace(kind, sourcesOf(m_validation.tracks), job.step(1, 2));
    }

    Example example(Random random, std::int64_t /*index*/) const override {
        const std::size_t track = m_training.cache->draw(random);
        const auto frames = static_cast<std::int64_t>(std::ceil(grid().frames(m_settings.number("excerpt"))));
        const std::int64_t first =
            random.integer(0, std::max<std::int64_t>(0, m_training.cache->frameCount(track) - frames));
        return {{"latents", latentsIn(m_training, track, first, frames)},
                {"pitches",
                 pitchRoll(m_training.tracks[track].loadNotes(), grid(), grid().seconds(first), frames)}};
    }

    Losses losses(const Batch& batch, const Step& /*step*/) override {
        return {torch::binary_cross_entropy_with_logits(
            m_probe->forward(batch.at("latents")).to(torch::kFloat), batch.at("pitches"))};
    }

    Scores validate(const Validation& validation) override {
        CellCounts cells;
        NoteValidation notes(grid(), probeDecoding());
        for (std::size_t track = 0; track < m_validation.tracks.size(); ++track) {
            validation.job.throwIfStopped();
            const std::int64_t frames = notes.framesOf(m_validation.cache->frameCount(track));
            const Notes reference = m_validation.tracks[track].loadNotes();
            notes.add(reference, frames, [&](std::span<ActivationFrame> activations) {
                const torch::Tensor latents =
                    latentsIn(m_validation, track, 0, frames).to(torchDevice(validation.device));
                const torch::Tensor probabilities =
                    m_probe->forward(latents).to(torch::kCPU, torch::kFloat).sigmoid();
                cells.add(probabilities, pitchRoll(reference, grid(), 0, frames));
                storeActivations(probabilities, activations);
            });
        }
        Scores scores = notes.means();
        if (!scores.empty())
            scores["frame_f1"] = cells.f1(); // of the peaks, as in the paper
        return scores;
    }

private:
    struct EncodedTracks {
        std::vector<Track> tracks;
        std::optional<FeatureCache> cache;
    };

    FrameGrid grid() const { return m_network.shape.grid; }

    torch::Tensor latentsIn(const EncodedTracks& encoded, std::size_t track, std::int64_t first,
                            std::int64_t frames) const {
        const torch::Tensor values = torch::empty({frames, m_network.shape.latent}, torch::kHalf);
        encoded.cache->read(track, first, std::span(values.data_ptr<c10::Half>(), values.numel()));
        return values.to(torch::kFloat);
    }

    Settings m_settings;
    Analyser m_network;
    ModelFile m_analyser; ///< the network's own tensors, without the probe's
    torch::nn::Sequential m_probe;
    EncodedTracks m_training;
    EncodedTracks m_validation;
};

} // namespace

RecipeDescription probeRecipe() {
    std::vector<Setting> settings = probeSettings();
    settings.insert(
        settings.end(),
        {Setting::number("hours", 0, 0, 1e5, "Of each dataset, in whole tracks; 0 for all"),
         Setting::number("excerpt", 1, 0.01, 60, "Seconds in each example"),
         Setting::integer("validation_tracks", 40, 1, 1e5, "Most tracks to score at each validation")});
    return {.name = "probe",
            .summary = "A shallow note model on the frozen encoder of the codec that it starts from",
            .settings = std::move(settings),
            .commonDefaults = {{"optimiser", "adam"},
                               {"batch", 2},
                               {"rate", 5e-5},
                               {"weight_decay", 1e-5},
                               {"schedule", "constant"}},
            .bestScore = "frame_f1",
            .buildsOn = "padac",
            .make = [](const Settings& chosen) { return std::make_unique<ProbeRecipe>(chosen); }};
}

} // namespace pitchlens::padac
