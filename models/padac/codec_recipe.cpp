#include "padac/codec_recipe.h"

#include "audio/audio_writer.h"
#include "padac/codec.h"
#include "padac/excerpts.h"
#include "padac/losses.h"
#include "padac/probe.h"
#include "support/error.h"
#include "training/precision.h"

#include <fmt/format.h>

namespace pitchlens::padac {
namespace {

constexpr double discriminatorClip = 10;
constexpr double codeMemory = 0.99; // of the running counts of codes, for each step
constexpr int savedExcerpts = 4;
constexpr int validationBatch = 4;

class CodecRecipe final : public Recipe {
public:
    explicit CodecRecipe(const Settings& settings)
        : m_settings(settings),
          m_form(settings.text("adversarial") == "hinge" ? Adversarial::Hinge : Adversarial::LeastSquares),
          m_codec(settings),
          m_mel(m_companion.register_module("mel", std::make_shared<MelLoss>(m_codec.shape.grid.rate))),
          m_codeCounts(m_companion.register_buffer(
              "code_counts", torch::zeros({m_codec.shape.codebooks, m_codec.shape.codebookSize}))) {
        forEachConvolution(m_codec, [](NormalisedConvolution& layer) { layer.restart(1); });
        forEachConvolution(*m_codec.encoder, [&](NormalisedConvolution& layer) {
            layer.restart(settings.number("initial_gain"));
        });
        if (weightOf("adversarial") > 0 || weightOf("feature") > 0)
            m_discriminators = m_companion.register_module(
                "discriminators", std::make_shared<Discriminators>(settings.integer("discriminator_width")));
    }

    torch::nn::Module& network() override { return m_codec; }
    torch::nn::Module* companion() override { return &m_companion; }

    std::vector<Phase> phases() override {
        std::vector<Phase> all{{"generator", m_codec.parameters()}};
        if (m_discriminators)
            all.insert(all.begin(), {"discriminator", m_discriminators->parameters(), discriminatorClip});
        return all;
    }

    void prepare(const TrainingData& data, const Job& job) override {
        const bool needsNotes = weightOf("pitch") > 0;
        const double seconds = m_settings.number("excerpt");
        if (m_training.emplace(data.training, m_codec.shape.grid, seconds, needsNotes, job).datasetCount() ==
            0)
            throw Error(needsNotes ? "no training track has both sound and note labels: `label` makes "
                                     "labels, and pitch_weight=0 needs none"
                                   : "no training track has sound");
        m_validation.emplace(data.validation, m_codec.shape.grid, seconds, needsNotes, job);
    }

    /// The datasets take turns within a batch, and draw lots for the places that are left over.
    Example example(Random random, std::int64_t index) const override {
        const std::int64_t datasets = m_training->datasetCount();
        const std::int64_t batch = m_settings.integer("batch");
        Example example = m_training->draw(
            index < batch - batch % datasets ? index % datasets : random.integer(0, datasets - 1), random);
        const std::int64_t all = m_codec.shape.codebooks;
        const bool drops = index + 1 <= batch * m_settings.number("quantiser_dropout");
        example["stages"] = torch::scalar_tensor(drops ? random.integer(1, all) : all, torch::kLong);
        return example;
    }

    Losses losses(const Batch& batch, const Step& step) override {
        const torch::Tensor& real = batch.at("audio");
        if (step.phase == 0)
            m_pass = run(batch);
        if (step.phase == 0 && m_discriminators)
            return {discriminatorLoss(m_discriminators->forward(torch::cat({real, m_pass.audio.detach()})),
                                      m_form)};

        const Pass pass = std::exchange(m_pass, {});
        std::map<std::string, torch::Tensor> terms = termsOf(pass, batch);
        if (m_discriminators) {
            const Judgement made = m_discriminators->forward(pass.audio);
            terms["adversarial"] = adversarialLoss(made, m_form);
            const Judgement target = [&] {
                const torch::NoGradGuard noGradients;
                return m_discriminators->forward(real);
            }();
            terms["feature"] = featureLoss(made, target);
        }
        Losses losses{torch::zeros({}, real.options()),
                      {{"codebook_use", countCodes(pass.quantised.codes, step)}}};
        for (const auto& [name, term] : terms) {
            losses.parts[name + "_loss"] = term;
            if (weightOf(name) > 0)
                losses.total = losses.total + weightOf(name) * term;
        }
        return losses;
    }

    Scores validate(const Validation& validation) override {
        if (m_validation->datasetCount() == 0)
            return {};
        const std::int64_t batches =
            (m_settings.integer("validation_excerpts") + validationBatch - 1) / validationBatch;
        Random random(0);
        Scores scores;
        CellCounts cells;
        for (std::int64_t number = 0; number < batches; ++number) {
            validation.job.throwIfStopped();
            const Batch batch = validationExcerpts(number * validationBatch, random, validation.device);
            const Pass pass = run(batch);
            for (const auto& [name, term] : termsOf(pass, batch))
                scores[name + "_loss"] += term.item<double>() / batches;
            scores["waveform_distance"] +=
                torch::l1_loss(pass.audio, batch.at("audio")).item<double>() / batches;
            scores["spectral_distance"] +=
                spectralDistance(pass.audio, batch.at("audio")).item<double>() / batches;
            if (pass.pitchLogits.defined())
                cells.add(pass.pitchLogits.sigmoid(), batch.at("pitches"));
            if (number == 0)
                saveAudio(batch.at("audio"), pass.audio, validation.mediaFolder);
        }
        if (weightOf("pitch") > 0)
            scores["conditioner_f1"] = cells.f1();
        scores["codec_loss"] = 0;
        for (const std::string name : {"mel", "pitch"})
            if (const auto found = scores.find(name + "_loss"); found != scores.end())
                scores["codec_loss"] += weightOf(name) * found->second;
        return scores;
    }

private:
    struct Pass {
        Quantised quantised;
        torch::Tensor audio;
        torch::Tensor pitchLogits; ///< if there are labels
    };

    double weightOf(const std::string& loss) const { return m_settings.number(loss + "_weight"); }

    Pass run(const Batch& batch) {
        const torch::Tensor& real = batch.at("audio");
        const FrameGrid grid = m_codec.shape.grid;
        const std::int64_t samples = real.size(1);
        const torch::Tensor latent =
            m_codec.encoder->forward(torch::pad(real, {0, grid.frameCount(samples) * grid.hop - samples}));
        Pass pass{m_codec.quantiser->forward(latent, batch.contains("stages") ? batch.at("stages")
                                                                              : torch::Tensor())};
        pass.audio = m_codec.decoder->forward(pass.quantised.latent).narrow(1, 0, samples);
        if (batch.contains("pitches"))
            pass.pitchLogits = m_codec.pitchLogits(latent);
        return pass;
    }

    /// The losses that need no discriminator.
    std::map<std::string, torch::Tensor> termsOf(const Pass& pass, const Batch& batch) const {
        std::map<std::string, torch::Tensor> terms{{"mel", m_mel->forward(pass.audio, batch.at("audio"))},
                                                   {"codebook", pass.quantised.codebookLoss},
                                                   {"commitment", pass.quantised.commitmentLoss}};
        if (pass.pitchLogits.defined())
            terms["pitch"] = torch::binary_cross_entropy_with_logits(pass.pitchLogits, batch.at("pitches"));
        return terms;
    }

    /// Returns the perplexity of the recent codes as a share of a codebook: 1 if all are used equally.
    torch::Tensor countCodes(const torch::Tensor& codes, const Step& step) {
        const torch::Tensor byCodebook = codes.transpose(0, 1).flatten(1);
        const torch::Tensor counts =
            torch::zeros_like(m_codeCounts)
                .scatter_add_(1, byCodebook, torch::ones_like(byCodebook, torch::kFloat));
        step.average(counts);
        m_codeCounts.lerp_(counts, 1 - codeMemory);
        return torch::special::entr(m_codeCounts / m_codeCounts.sum(1, true)).sum(1).exp().mean() /
               m_codec.shape.codebookSize;
    }

    Batch validationExcerpts(std::int64_t first, Random& random, Device device) const {
        std::map<std::string, std::vector<torch::Tensor>> lists;
        for (std::int64_t index = first; index < first + validationBatch; ++index)
            for (const auto& [name, tensor] :
                 m_validation->draw(index % m_validation->datasetCount(), random))
                lists[name].push_back(tensor);
        Batch batch;
        for (const auto& [name, list] : lists)
            batch[name] = torch::stack(list).to(torchDevice(device));
        return batch;
    }

    void saveAudio(const torch::Tensor& real, const torch::Tensor& made,
                   const std::filesystem::path& folder) const {
        for (int index = 0; index < savedExcerpts; ++index) {
            for (const auto& [name, batch] : {std::pair{"original", real}, {"reconstruction", made}}) {
                const torch::Tensor audio = batch[index].cpu().contiguous();
                writeAudio(folder / fmt::format("{}-{}.flac", index + 1, name),
                           std::span(audio.data_ptr<float>(), audio.numel()), m_codec.shape.grid.rate);
            }
        }
    }

    Settings m_settings;
    Adversarial m_form;
    Codec m_codec;
    torch::nn::Module m_companion;
    std::shared_ptr<MelLoss> m_mel;
    torch::Tensor m_codeCounts;
    std::shared_ptr<Discriminators> m_discriminators;
    std::optional<Excerpts> m_training;
    std::optional<Excerpts> m_validation;
    Pass m_pass; ///< from a step's first phase to its last
};

} // namespace

RecipeDescription codecRecipe() {
    std::vector<Setting> settings = codecSettings();
    const auto weight = [](const std::string& loss, double fallback, const std::string& help) {
        return Setting::number(loss + "_weight", fallback, 0, 1e5, help);
    };
    settings.insert(
        settings.end(),
        {weight("pitch", 150, "Of the conditioner's loss; 0 gives plain DAC, which needs no labels"),
         weight("mel", 15, "Of the distance of mel spectra"),
         weight("adversarial", 1, "Of the discriminators' verdicts"),
         weight("feature", 2, "Of their features' distance; if both are 0, there are no discriminators"),
         weight("codebook", 1, "Of the codes' distance from what they stand for"),
         weight("commitment", 0.25, "Of the same distance, as the encoder learns from it"),
         Setting::choice("adversarial", "least_squares", {"least_squares", "hinge"},
                         "The loss of the authors' code, or of their paper"),
         Setting::integer("discriminator_width", 32, 1, 64, "Channels of their first layers"),
         Setting::number("quantiser_dropout", 0.5, 0, 1, "Share of a batch that uses only some codebooks"),
         Setting::number("initial_gain", 1, 0.1, 10,
                         "Of the encoder's first weights; about 1.5 keeps a signal's size"),
         Setting::number("excerpt", 1, 0.4, 30, "Seconds in each example"),
         Setting::integer("validation_excerpts", 64, validationBatch, 1e5, "Scored at each validation")});
    return {.name = "padac",
            .summary = "PA-DAC, a codec that learns of pitch; `probe` makes a note model of it",
            .settings = std::move(settings),
            .commonDefaults = {{"batch", 6},
                               {"rate", 1e-4},
                               {"beta1", 0.8},
                               {"beta2", 0.99},
                               {"weight_decay", 0.01},
                               {"clip", 1000},
                               {"schedule", "exponential"},
                               {"step_factor", 0.999996},
                               {"validate_every", 1000}},
            .bestScore = "codec_loss",
            .lowerIsBetter = true,
            .make = [](const Settings& chosen) { return std::make_unique<CodecRecipe>(chosen); }};
}

} // namespace pitchlens::padac
